// Where one player stands, and how that changes. One value holds both the ticket and the game, so a player
// can never have two of either.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libs/base/random.h"
#include "libs/base/status.h"
#include "services/pairing/ticket.h"

namespace arbiter::pairing {

// Why the server took a ticket or a game away. The lobby shows it.
namespace notice {
inline constexpr std::string_view kPaused = "paused";
inline constexpr std::string_view kAway = "away";
inline constexpr std::string_view kSuspended = "suspended";
inline constexpr std::string_view kStakeNotCovered = "stake_not_covered";
inline constexpr std::string_view kNotVerified = "not_verified";
inline constexpr std::string_view kAlreadyPlaying = "already_playing";
inline constexpr std::string_view kPoolClosed = "pool_closed";
inline constexpr std::string_view kVoid = "void";
}  // namespace notice

struct LastGame {
  GameId id;
  Ticket ticket;
  Instant paired;
  bool live = false;
  bool operator==(const LastGame&) const = default;
};

struct Standing {
  PlayerId player;
  std::optional<Ticket> ticket;
  // The game that is being made for the ticket. The player is not told of it until it exists.
  std::optional<GameId> claimed_for;
  std::optional<LastGame> last_game;
  std::vector<Bar> bars;
  // For each of the last pairings, oldest first: whether it was this player's abort.
  std::vector<bool> own_aborts;
  Instant cooldown_end;
  std::string notice;

  bool queued() const { return ticket && !claimed_for; }
  bool pairable() const { return queued() && ticket->commitment; }
  bool playing() const { return last_game && last_game->live; }
  bool operator==(const Standing&) const = default;
};

// What every change to the queue is decided with.
struct Context {
  Instant now;
  const QueueRules& rules;
  Random& random;
  std::optional<std::string> pause;  // its reason
};

struct Application {
  std::string pool;
  Bytes32 commitment;
  double rating = 0;
  std::string link_group;
};

// A ticket that has waited that long already, with a new secret delay and no commitment.
Ticket renew(Ticket ticket, Millis waited, const Context& context);

// Neither takes a standing whose ticket is claimed: the caller waits until that is decided.
StatusOr<Standing> join(Standing standing, const Application& application, const Context& context);
Standing leave(Standing standing, std::string_view why = {});

// Drops a ticket if new games are paused, or its player has been absent too long. `present_until` is when
// their last stream ended or will lapse.
Standing check_on(Standing standing, Instant present_until, const Context& context);

// The claimed game exists. This and the next two change nothing for a player who has moved on.
Standing seat(Standing standing, const GameId& game, Instant now);

// The claimed game was never made, so the ticket waits again with the time that it has waited.
Standing put_back(Standing standing, const GameId& game);

// It was never made because of this player, who loses the ticket.
Standing turn_away(Standing standing, const GameId& game, std::string_view why);

}  // namespace arbiter::pairing
