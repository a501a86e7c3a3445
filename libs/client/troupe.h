// Scripted guests who queue in one pool and play one another. Nobody picks an opponent, so they find out from
// the game's id whether they have met one of their own.
#pragma once

#include <memory>
#include <unordered_map>
#include <utility>

#include "libs/async/signal.h"
#include "libs/client/device.h"
#include "libs/client/script.h"

namespace arbiter::client {

// The games that a troupe is to play.
class Programme {
 public:
  virtual ~Programme() = default;

  // Whether two more guests should queue.
  virtual bool book_game() = 0;

  // For two guests who have met. It is called at most once for each booking.
  virtual std::shared_ptr<Script> next_script() = 0;

  // A guest has given up without getting a game.
  virtual void fail(const Status& error) = 0;
};

class Troupe {
 public:
  Troupe(Connection& connection, Terms pool, Programme& programme)
      : connection_(connection), pool_(std::move(pool)), programme_(programme) {}

  // Returns when the programme books no more games or the connection hangs up, and every guest is done.
  Task<void> perform(int games_at_once);

 private:
  // Where the first guest of a game waits for the second.
  struct Meeting {
    async::Signal met;
    std::shared_ptr<Script> script;
  };

  Task<void> send_guests();
  bool needs_guest();
  Task<Status> play_one_game(Device& device);
  Task<std::shared_ptr<Script>> meet(const GameId& game);
  Task<void> play(Script& script, Match& match);
  bool worth_reporting(const Status& error);

  Connection& connection_;
  Terms pool_;
  Programme& programme_;
  std::unordered_map<GameId, Meeting*> waiting_;
  bool half_booked_ = false;  // the last booking still lacks its second guest
};

}  // namespace arbiter::client
