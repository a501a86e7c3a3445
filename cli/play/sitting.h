// A player's time at the terminal: one game after another, until they quit.
#pragma once

#include <functional>
#include <string>
#include <utility>

#include "cli/play/round.h"
#include "cli/play/terminal.h"
#include "libs/async/scope.h"

namespace arbiter::cli::play {

class Sitting {
 public:
  // `account` has signed in. `way_back` gives the command that signs in as this player again.
  Sitting(client::Account& account, Terms pool, std::function<std::string()> way_back)
      : account_(account), way_back_(std::move(way_back)), round_(account, std::move(pool), terminal_) {}

  // Returns when the player quits, with no ticket left behind. A live game goes on without them.
  Task<Status> run();

  // Makes run() return soon.
  void stop();

 private:
  // These follow the server.
  Task<void> follow_round();
  Task<void> stay_signed_in();

  // These follow the keyboard.
  Task<void> tick();
  Task<void> obey(const std::string& line);
  Task<void> send(const std::string& word, const std::string& line);
  Task<void> take_over();
  Task<void> await_round();

  bool listening() const { return following_.size() > 0 && !round_.paused(); }

  client::Account& account_;
  std::function<std::string()> way_back_;
  Terminal terminal_;
  Round round_;
  async::Scope following_;  // the round; at most one at a time
  async::Scope chores_;
  Status outcome_;
};

}  // namespace arbiter::cli::play
