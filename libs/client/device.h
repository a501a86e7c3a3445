// A player's device, from taking a ticket to being paired.
#pragma once

#include <memory>
#include <optional>

#include "arbiter/api/v1/queue.pb.h"
#include "libs/base/terms.h"
#include "libs/client/account.h"
#include "libs/client/match.h"

namespace arbiter::client {

// The lobby shows neither a ticket nor a game. Its other fields may say why.
inline constexpr Reason kTicketGone{StatusCode::kAborted, "TICKET_GONE"};
// The ticket holds a commitment that is not this device's, so another has joined since.
inline constexpr Reason kTicketTakenOver{StatusCode::kAborted, "TICKET_TAKEN_OVER"};

class Device {
 public:
  explicit Device(const Account& account) : account_(account) {}

  Task<StatusOr<api::v1::Lobby>> lobby() const;

  // Takes a ticket, or takes over the one that the player has in that pool, with a fresh seed.
  Task<Status> join(const Terms& pool);

  // After join(), follows the lobby until it names a game. A ticket that the server puts back meanwhile gets
  // a fresh seed. If another device takes over, by STREAM_PAUSED too, the ticket is left to it.
  Task<StatusOr<std::unique_ptr<Match>>> await_match(Deadline deadline = kNever);

  // For a lobby that names a game, which takes the ticket's seed with it. With no join() before it, this
  // takes over a game that another device began.
  std::unique_ptr<Match> take_seat(const api::v1::Lobby& lobby);

  // Gives up the ticket that join() took, if it is still unused, or one that the server has put back. A game
  // made from it meanwhile is aborted.
  Task<Status> leave();

  bool queued() const { return pledge_.has_value(); }

 private:
  Task<StatusOr<api::v1::Lobby>> await_change(Deadline deadline) const;

  const Account& account_;
  std::optional<Pledge> pledge_;
};

}  // namespace arbiter::client
