#include "services/pairing/upkeep.h"

#include <algorithm>

#include "arbiter/accounts/v1/accounts.pb.h"
#include "libs/presence/register.h"

namespace arbiter::pairing {
namespace {

// A ticket holds its link group from when it joined. One that has none is put right when it is next paired.
Task<std::optional<std::string>> fresh_link_group(Environment& environment, const Standing& standing) {
  if (!standing.ticket || standing.ticket->link_group.empty()) co_return std::nullopt;
  accounts::v1::GetPlayersRequest who;
  who.add_player_ids(standing.player.text());
  const rpc::Call call{.trace_id = environment.random.id(), .deadline = async::Steady::now() + Millis(500)};
  const auto found = co_await environment.peers.accounts.call<accounts::v1::GetPlayersResponse>(call, who);
  if (!found.ok()) co_return std::nullopt;
  co_return found->accounts(0).link_group();
}

// Whether the ticket was dropped.
Task<StatusOr<bool>> check_ticket(Environment& environment, const Settings& settings, Store& store,
                                  const PlayerId& player) {
  CO_TRY(const Snapshot before, co_await store.read(std::span(&player, 1)));
  const std::optional<std::string> link_group =
      co_await fresh_link_group(environment, before.standings.front());
  CO_TRY(const presence::Presence seen, co_await presence::read(*environment.redis, player));
  bool dropped = false;
  const Transition check = [&](const Standing& standing, const Context& context) {
    Standing after = check_on(standing, seen.until, context);
    if (after.queued()) {
      if (link_group) after.ticket->link_group = *link_group;
      const auto is_its_pool = [&](const Terms& pool) { return pool.text() == after.ticket->pool; };
      if (std::none_of(settings.pools.begin(), settings.pools.end(), is_its_pool))
        after = leave(after, notice::kPoolClosed);
    }
    dropped = standing.ticket && !after.ticket;
    return after;
  };
  CO_TRY_OK((co_await store.update(std::span(&player, 1), check)).status());
  co_return dropped;
}

Task<void> tally(Task<StatusOr<bool>> check, StatusOr<std::uint32_t>& total) {
  const StatusOr<bool> dropped = co_await check;
  if (!dropped.ok()) total = dropped.status();
  if (total.ok() && *dropped) ++*total;
}

}  // namespace

Task<StatusOr<std::uint32_t>> check_tickets(Environment& environment, const Settings& settings,
                                            Store& store) {
  StatusOr<std::uint32_t> dropped = 0;
  while (dropped.ok()) {
    CO_TRY(const Snapshot queue, co_await store.read(std::span<const PlayerId>()));
    CO_TRY(const auto due,
           co_await store.list_to_check(queue.pause ? Instant::max() : environment.time.now()));
    const std::uint32_t before = *dropped;
    async::Scope checks;
    for (const PlayerId& player : due)
      checks.spawn(tally(check_ticket(environment, settings, store, player), dropped));
    co_await checks.join();
    if (dropped.ok() && *dropped == before) break;
  }
  co_return dropped;
}

}  // namespace arbiter::pairing
