// A player's time at the terminal: one game after another, until they quit.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "cli/play/commentary.h"
#include "cli/play/terminal.h"
#include "libs/async/scope.h"
#include "libs/client/device.h"

namespace arbiter::cli::play {

class Sitting {
 public:
  // `device` has signed in.
  Sitting(client::Connection& connection, client::Device& device, Terms pool)
      : connection_(connection), device_(device), pool_(std::move(pool)) {}

  // Returns when the player quits, with no ticket left behind. A live game goes on without them.
  Task<Status> run();

  // Makes run() return soon.
  void stop();

 private:
  // These follow the server.
  Task<void> follow_round();
  Task<Status> find_game();
  Task<Status> follow_game();
  Task<Status> check_record();

  // These follow the keyboard.
  Task<void> tick();
  Task<void> obey(const std::string& line);
  Task<void> send(const std::string& word, const std::string& line);
  Task<void> await_round();

  bool in_game() const { return match_ && !match_->progress().settled; }

  client::Connection& connection_;
  client::Device& device_;
  Terms pool_;
  Terminal terminal_;
  ServerTime time_;
  std::unique_ptr<client::Match> match_;  // null while queued
  std::optional<Commentary> commentary_;  // of match_
  async::Scope round_;                    // from the queue to the receipt; at most one at a time
  async::Signal advanced_;                // the round has told the player something, or is over
  Status outcome_;
};

}  // namespace arbiter::cli::play
