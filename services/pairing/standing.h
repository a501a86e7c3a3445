// Where one player stands, and how that changes. One value holds both the ticket and the game, so a player
// can never have two of either.
#pragma once

#include <optional>
#include <string>

#include "libs/base/random.h"
#include "libs/base/status.h"
#include "services/pairing/ticket.h"

namespace arbiter::pairing {

struct LastGame {
  GameId id;
  std::string pool;
  Bytes32 commitment;
  bool live = false;
  bool operator==(const LastGame&) const = default;
};

struct Standing {
  PlayerId player;
  std::optional<Ticket> ticket;
  // The game that is being made for the ticket. The player is not told of it until it exists.
  std::optional<GameId> claimed_for;
  std::optional<LastGame> last_game;

  bool waiting() const { return ticket && !claimed_for; }
  bool playing() const { return last_game && last_game->live; }
  bool operator==(const Standing&) const = default;
};

struct Application {
  std::string pool;
  Bytes32 commitment;
  double rating = 0;
};

// Neither takes a standing whose ticket is claimed: the caller waits until that is decided.
StatusOr<Standing> join(Standing standing, const Application& application, Instant now,
                        const QueueRules& rules, Random& random);
Standing leave(Standing standing);

// The game exists. This and the next two change nothing for a player who has moved on.
Standing seat(Standing standing, const GameId& game);

// The game is over, or was never made: then the ticket waits again, with the time it has waited.
Standing release(Standing standing, const GameId& game);

// The game was never made, because of this player, who loses the ticket.
Standing turn_away(Standing standing, const GameId& game);

}  // namespace arbiter::pairing
