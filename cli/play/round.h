// Follows the server for a player, from the queue to the record of a game, and tells them what happens.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "cli/play/commentary.h"
#include "cli/play/terminal.h"
#include "libs/client/device.h"

namespace arbiter::cli::play {

class Round {
 public:
  Round(const client::Account& account, Terms pool, Terminal& terminal)
      : account_(account), device_(account), pool_(std::move(pool)), terminal_(terminal) {}

  // Resumes the live game, or else queues. It goes on through opponents who fail to show, and may be called
  // again once it has returned. An error is one that another round would not mend.
  Task<Status> follow();

  // Once follow() has returned: leaves no ticket behind, and says what becomes of a live game.
  Task<Status> take_leave();

  // Whether another window has taken over. follow() then waits for wake().
  bool paused() const { return paused_; }
  void wake() { woken_.notify(); }

  // Null while queued. Shared, since the round may move on while a command is in flight.
  std::shared_ptr<client::Match> match() const { return match_; }
  bool in_game() const { return match_ && !match_->progress().settled; }

  // Whether there are events of the game that happened before it was taken up, and are yet to be told.
  bool behind() const { return match_ && match_->progress().number < newest_; }

  // For the prompt. It may be empty.
  std::string status() const;

  // Notified when the player has been told of an event, at a pause and after it, and when follow() returns.
  async::Signal& advanced() { return advanced_; }

 private:
  Task<Status> play_games();
  Task<Status> find_game(api::v1::Lobby lobby);
  Task<Status> join();
  Task<Status> follow_game();
  Task<Status> check_record();
  Task<Status> await_return();
  Task<Status> excuse(Status setback);
  Task<Status> tell_wallet();
  Task<StatusOr<api::v1::Lobby>> read_lobby();
  void tell_why_not_queued(const api::v1::Lobby& lobby);
  void forget_game();

  const client::Account& account_;
  client::Device device_;
  Terms pool_;
  Terminal& terminal_;
  ServerTime time_;
  std::shared_ptr<client::Match> match_;
  std::optional<Commentary> commentary_;  // of match_
  std::uint32_t newest_ = 0;              // its newest event when it was taken up
  bool first_ = true;
  bool paused_ = false;
  async::Signal woken_;
  async::Signal advanced_;
};

}  // namespace arbiter::cli::play
