#include "services/pairing/matchmaker.h"

#include "arbiter/accounts/v1/accounts.pb.h"
#include "arbiter/game/v1/game.pb.h"
#include "arbiter/ledger/v1/ledger.pb.h"
#include "libs/base/terms.h"
#include "libs/wire/stored.h"

namespace arbiter::pairing {
namespace {

constexpr telemetry::Metric kWait{"arbiter_queue_wait_seconds", "From joining the queue to being paired."};

// What has become of a claimed pair.
struct Verdict {
  bool seated = false;
  std::map<std::string, std::string_view> turned_away;  // notices, by player id
  std::map<std::string, std::string> link_groups;       // by player id
};

// The operator may have linked, suspended or unverified a player while they waited.
Task<StatusOr<Verdict>> check_accounts(Peers& peers, const rpc::Call& call,
                                       const game::v1::CreateGameRequest& game) {
  CO_TRY(const Terms terms, Terms::parse(game.terms()));
  accounts::v1::GetPlayersRequest who;
  for (const auto& entrant : game.entrants()) who.add_player_ids(entrant.player_id());
  CO_TRY(const auto found, co_await peers.accounts.call<accounts::v1::GetPlayersResponse>(call, who));
  Verdict verdict;
  for (const admin::v1::Account& account : found.accounts()) {
    const std::string& id = account.player().player_id();
    verdict.link_groups[id] = account.link_group();
    if (terms.stake != Credits{} && !account.player().verified())
      verdict.turned_away[id] = notice::kNotVerified;
    if (account.suspended()) verdict.turned_away[id] = notice::kSuspended;
  }
  const std::string& group = found.accounts(0).link_group();
  verdict.seated = verdict.turned_away.empty() && (group.empty() || group != found.accounts(1).link_group());
  co_return verdict;
}

Task<StatusOr<Verdict>> try_to_seat(Peers& peers, const rpc::Call& call,
                                    const game::v1::CreateGameRequest& game, bool paused) {
  CO_TRY(Verdict verdict, co_await check_accounts(peers, call, game));
  if (paused) {
    verdict.seated = false;
    for (const auto& entrant : game.entrants()) verdict.turned_away[entrant.player_id()] = notice::kPaused;
  }
  if (!verdict.seated) {
    // An earlier try may have got as far as holding the stakes.
    ledger::v1::VoidGameRequest undo;
    undo.set_game_id(game.game_id());
    const Status undone = (co_await peers.ledger.call<ledger::v1::VoidGameResponse>(call, undo)).status();
    if (!reason::kUnknownGame.is(undone) && !reason::kGameOver.is(undone)) CO_TRY_OK(undone);
    co_return verdict;
  }
  ledger::v1::OpenGameRequest open;
  open.set_game_id(game.game_id());
  open.set_terms(game.terms());
  *open.mutable_rulebook() = game.rulebook();
  for (const auto& entrant : game.entrants()) open.add_player_ids(entrant.player_id());
  CO_TRY(const auto row, co_await peers.ledger.call<ledger::v1::OpenGameResponse>(call, open));
  verdict.seated = row.open();
  for (const std::string& id : row.short_player_ids()) verdict.turned_away[id] = notice::kStakeNotCovered;
  for (const std::string& id : row.playing_player_ids()) verdict.turned_away[id] = notice::kAlreadyPlaying;
  if (row.open()) CO_TRY_OK((co_await peers.game.call<game::v1::CreateGameResponse>(call, game)).status());
  co_return verdict;
}

}  // namespace

Matchmaker::Matchmaker(Environment& environment, Store& store, const QueueRules& rules)
    : environment_(environment),
      store_(store),
      rules_(rules),
      waits_(environment.metrics.histogram(kWait, {1, 2, 4, 6, 8, 12, 20, 30, 60, 120, 300})) {}

Task<Status> Matchmaker::pair_pool(const std::string& pool) {
  const Instant now = environment_.time.now();
  CO_TRY(const std::vector<PlayerId> players, co_await store_.list_ready(pool, now));
  if (players.size() < 2) co_return OkStatus();
  CO_TRY(Snapshot ready, co_await store_.read(players));
  if (ready.pause) co_return OkStatus();
  // Some may have moved to another pool between the two reads.
  for (Standing& standing : ready.standings) {
    if (standing.ticket && standing.ticket->pool != pool) standing.ticket.reset();
  }
  async::Scope claims;
  for (const Pair pair : match(ready.standings, now, rules_, environment_.random))
    claims.spawn(claim(ready, pair, now));
  co_await claims.join();
  co_return OkStatus();
}

Task<void> Matchmaker::claim(const Snapshot& ready, Pair pair, Instant now) {
  const GameId id(environment_.random.id());
  game::v1::CreateGameRequest game;
  game.set_game_id(id.text());
  game.set_terms(ready.standings[pair.first].ticket->pool);
  *game.mutable_rulebook() = rulebook::to_wire(environment_.rulebook);
  std::vector<Swap> swaps{{pair.first, ready.standings[pair.first]},
                          {pair.second, ready.standings[pair.second]}};
  for (Swap& swap : swaps) {
    swap.after.claimed_for = id;
    auto& entrant = *game.add_entrants();
    entrant.set_player_id(swap.after.player.text());
    entrant.set_commitment(swap.after.ticket->commitment->raw());
  }
  const redis::OutboxEntry follow_up{environment_.random.id(), game.SerializeAsString()};
  const StatusOr<bool> claimed = co_await store_.claim(ready, swaps, follow_up);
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
  for (const auto& entrant : game.entrants()) players.emplace_back(entrant.player_id());

  // Both claims end in one step, so one of them tells whether this entry has been dealt with.
  CO_TRY(const Snapshot before, co_await store_.read(players));
  if (before.standings.front().claimed_for != id) co_return OkStatus();
  CO_TRY(Verdict verdict, co_await try_to_seat(environment_.peers, call, game, before.pause.has_value()));
  const Transition tell = [&](Standing standing, const Context& context) {
    if (verdict.seated) return seat(std::move(standing), id, context.now);
    const std::string player = standing.player.text();
    if (verdict.turned_away.contains(player))
      return turn_away(std::move(standing), id, verdict.turned_away[player]);
    if (standing.ticket) standing.ticket->link_group = verdict.link_groups[player];
    return put_back(std::move(standing), id);
  };
  co_return (co_await store_.update(players, tell)).status();
}

}  // namespace arbiter::pairing
