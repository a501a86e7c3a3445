#include "services/pairing/standing.h"

#include "libs/base/reasons.h"

namespace arbiter::pairing {

StatusOr<Standing> join(Standing standing, const Application& application, Instant now,
                        const QueueRules& rules, Random& random) {
  const bool same_seed = standing.last_game && standing.last_game->commitment == application.commitment;
  if (standing.playing()) {
    // A retry of the join that led to this game.
    if (same_seed && standing.last_game->pool == application.pool) return standing;
    return reason::kAlreadyPlaying("you are playing game {}", standing.last_game->id.text());
  }
  if (same_seed) return reason::kSeedReused("this commitment was in your last offer; make a fresh seed");
  if (standing.ticket) {
    if (standing.ticket->pool != application.pool) {
      return reason::kAlreadyQueued("you are waiting in the pool \"{}\"; leave it first",
                                    standing.ticket->pool);
    }
    standing.ticket->commitment = application.commitment;
    return standing;
  }
  const auto spread = static_cast<std::uint32_t>((rules.most_delay - rules.least_delay).count());
  const Instant ready = now + rules.least_delay + Millis(random.below(spread + 1));
  standing.ticket = {
      standing.player, application.pool, application.commitment, application.rating, now, ready};
  return standing;
}

Standing leave(Standing standing) {
  standing.ticket.reset();
  return standing;
}

Standing seat(Standing standing, const GameId& game) {
  if (standing.claimed_for != game) return standing;
  return {.player = standing.player,
          .last_game = LastGame{game, standing.ticket->pool, standing.ticket->commitment, true}};
}

Standing release(Standing standing, const GameId& game) {
  if (standing.claimed_for == game) standing.claimed_for.reset();
  if (standing.last_game && standing.last_game->id == game) standing.last_game->live = false;
  return standing;
}

Standing turn_away(Standing standing, const GameId& game) {
  if (standing.claimed_for != game) return standing;
  return leave(release(std::move(standing), game));
}

}  // namespace arbiter::pairing
