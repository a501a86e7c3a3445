#include "services/pairing/matchmaker.h"

#include "arbiter/game/v1/game.pb.h"
#include "arbiter/ledger/v1/ledger.pb.h"
#include "libs/wire/stored.h"
#include "services/pairing/matching.h"

namespace arbiter::pairing {
namespace {

constexpr telemetry::Metric kWait{"arbiter_queue_wait_seconds", "From joining the queue to being paired."};

}  // namespace

Matchmaker::Matchmaker(Environment& environment, Store& store, const QueueRules& rules)
    : environment_(environment),
      store_(store),
      rules_(rules),
      waits_(environment.metrics.histogram(kWait, {1, 2, 4, 6, 8, 12, 20, 30, 60, 120, 300})) {}

Task<void> Matchmaker::pair_pool(const std::string& pool) {
  const Instant now = environment_.time.now();
  const StatusOr<std::vector<Stored>> ready = co_await store_.read_ready(pool, now);
  if (!ready.ok()) {
    if (!is_transient(ready.status())) environment_.log.failure("", "cannot read the queue", ready.status());
    co_return;
  }
  std::vector<Ticket> tickets;
  for (const Stored& stored : *ready) tickets.push_back(*stored.standing.ticket);
  async::Scope claims;
  for (const Pair pair : match(tickets, now, rules_, environment_.random)) {
    claims.spawn(claim((*ready)[pair.first], (*ready)[pair.second], now));
  }
  co_await claims.join();
}

Task<void> Matchmaker::claim(const Stored& first, const Stored& second, Instant now) {
  const GameId id(environment_.random.id());
  game::v1::CreateGameRequest game;
  game.set_game_id(id.text());
  game.set_terms(first.standing.ticket->pool);
  *game.mutable_rulebook() = rulebook::to_wire(environment_.rulebook);
  std::vector<Swap> swaps{{first, first.standing}, {second, second.standing}};
  for (Swap& swap : swaps) {
    swap.after.claimed_for = id;
    auto& entrant = *game.add_entrants();
    entrant.set_player_id(swap.after.player.text());
    entrant.set_commitment(swap.after.ticket->commitment.raw());
  }
  const redis::OutboxEntry follow_up{environment_.random.id(), game.SerializeAsString()};
  const StatusOr<bool> claimed = co_await store_.swap(swaps, &follow_up);
  environment_.log.failure(follow_up.trace_id, "cannot claim a pair", claimed.status());
  if (!claimed.value_or(false)) co_return;
  for (const Swap& swap : swaps)
    waits_.Observe(std::chrono::duration<double>(now - swap.after.ticket->joined).count());
  environment_.log.write(telemetry::Level::kInfo, follow_up.trace_id, "paired",
                         {{"game_id", id.text()}, {"pool", game.terms()}});
}

Task<Status> Matchmaker::make_game(const redis::OutboxEntry& entry) {
  CO_TRY(const auto game, wire::read_stored<game::v1::CreateGameRequest>(entry.body));
  const rpc::Call call{.trace_id = entry.trace_id};
  const GameId id(game.game_id());
  std::vector<PlayerId> players;
  ledger::v1::OpenGameRequest open;
  open.set_game_id(game.game_id());
  open.set_terms(game.terms());
  *open.mutable_rulebook() = game.rulebook();
  for (const auto& entrant : game.entrants()) {
    players.emplace_back(entrant.player_id());
    open.add_player_ids(entrant.player_id());
  }

  CO_TRY(const auto row, co_await environment_.peers.ledger.call<ledger::v1::OpenGameResponse>(call, open));
  if (row.open()) {
    CO_TRY_OK((co_await environment_.peers.game.call<game::v1::CreateGameResponse>(call, game)).status());
  }
  const std::function<StatusOr<Standing>(const Standing&)> tell = [&](const Standing& standing) {
    if (row.open()) return seat(standing, id);
    const auto& refused = row.refused_player_ids();
    const bool at_fault = std::find(refused.begin(), refused.end(), standing.player.text()) != refused.end();
    return at_fault ? turn_away(standing, id) : release(standing, id);
  };
  co_return (co_await store_.update(players, tell)).status();
}

}  // namespace arbiter::pairing
