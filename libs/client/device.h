// A player's device, from signing in to being paired.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "arbiter/api/v1/queue.pb.h"
#include "libs/base/terms.h"
#include "libs/client/connection.h"
#include "libs/client/match.h"

namespace arbiter::client {

// The lobby shows neither a ticket nor a game: another device left the queue, or the game is already over.
inline constexpr Reason kTicketGone{StatusCode::kAborted, "TICKET_GONE"};

class Device {
 public:
  explicit Device(Connection& connection) : connection_(connection) {}

  // One of these comes before all else.
  Task<Status> become_guest();
  Task<Status> sign_in(std::string token);

  const std::string& username() const { return username_; }
  const std::string& token() const { return token_; }

  Task<StatusOr<api::v1::Lobby>> lobby();

  // Takes a ticket, with a fresh seed.
  Task<Status> join(const Terms& pool);

  // Follows the lobby until it names a game, which takes the ticket's seed with it. With no join() before
  // it, this takes over a game that another device began.
  Task<StatusOr<std::unique_ptr<Match>>> await_match(Deadline deadline = kNever);

  // Gives up the ticket that join() took, if it is still unused. A game made from it meanwhile is aborted.
  Task<Status> leave();

  bool queued() const { return pledge_.has_value(); }

 private:
  std::unique_ptr<Match> take_seat(const api::v1::Lobby& lobby);

  Connection& connection_;
  std::string token_;
  std::string username_;
  std::optional<Pledge> pledge_;
};

}  // namespace arbiter::client
