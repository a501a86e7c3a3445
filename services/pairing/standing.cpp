#include "services/pairing/standing.h"

#include <algorithm>

#include "libs/base/reasons.h"

namespace arbiter::pairing {

Ticket renew(Ticket ticket, Millis waited, const Context& context) {
  const QueueRules& rules = context.rules;
  const auto spread = static_cast<std::uint32_t>((rules.most_delay - rules.least_delay).count());
  ticket.commitment.reset();
  ticket.joined = context.now - waited;
  ticket.ready = context.now + rules.least_delay + Millis(context.random.below(spread + 1));
  ticket.check = context.now + rules.absence;
  return ticket;
}

StatusOr<Standing> join(Standing standing, const Application& application, const Context& context) {
  const bool same_seed =
      standing.last_game && standing.last_game->ticket.commitment == application.commitment;
  if (standing.playing()) {
    // A retry of the join that led to this game.
    if (same_seed && standing.last_game->ticket.pool == application.pool) return standing;
    return reason::kAlreadyPlaying("you are playing game {}", standing.last_game->id.text());
  }
  if (context.pause) return reason::kPaused("new games are paused: {}", *context.pause);
  if (context.now < standing.cooldown_end) {
    return reason::kCoolingDown("after too many aborts you can queue again at {}",
                                rfc3339(standing.cooldown_end));
  }
  if (same_seed) return reason::kSeedReused("this commitment was in your last offer; make a fresh seed");
  if (standing.ticket && standing.ticket->pool != application.pool) {
    return reason::kAlreadyQueued("you are waiting in the pool \"{}\"; leave it first",
                                  standing.ticket->pool);
  }
  if (!standing.ticket) standing.ticket = renew({standing.player, application.pool}, Millis(0), context);
  standing.ticket->commitment = application.commitment;
  standing.ticket->rating = application.rating;
  standing.ticket->link_group = application.link_group;
  standing.notice.clear();
  std::erase_if(standing.bars, [&](const Bar& bar) { return bar.until <= context.now; });
  return standing;
}

Standing leave(Standing standing, std::string_view why) {
  if (!standing.ticket) return standing;
  standing.ticket.reset();
  standing.notice = why;
  return standing;
}

Standing check_on(Standing standing, Instant present_until, const Context& context) {
  if (!standing.queued()) return standing;
  if (context.pause) return leave(std::move(standing), notice::kPaused);
  if (context.now < standing.ticket->check) return standing;
  standing.ticket->check = std::min(present_until, context.now) + context.rules.absence;
  if (standing.ticket->check <= context.now) return leave(std::move(standing), notice::kAway);
  return standing;
}

Standing seat(Standing standing, const GameId& game, Instant now) {
  if (standing.claimed_for != game) return standing;
  standing.last_game = {game, *standing.ticket, now, true};
  standing.ticket.reset();
  standing.claimed_for.reset();
  return standing;
}

Standing put_back(Standing standing, const GameId& game) {
  if (standing.claimed_for == game) standing.claimed_for.reset();
  return standing;
}

Standing turn_away(Standing standing, const GameId& game, std::string_view why) {
  if (standing.claimed_for != game) return standing;
  return leave(put_back(std::move(standing), game), why);
}

}  // namespace arbiter::pairing
