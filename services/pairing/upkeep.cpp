#include "services/pairing/upkeep.h"

#include "libs/presence/register.h"

namespace arbiter::pairing {
namespace {

// Whether the ticket was dropped.
Task<StatusOr<bool>> check_ticket(Environment& environment, Store& store, const PlayerId& player) {
  CO_TRY(const presence::Presence seen, co_await presence::read(*environment.redis, player));
  bool dropped = false;
  const Transition check = [&](const Standing& standing, const Context& context) {
    Standing after = check_on(standing, seen.until, context);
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

Task<StatusOr<std::uint32_t>> check_tickets(Environment& environment, Store& store) {
  StatusOr<std::uint32_t> dropped = 0;
  while (dropped.ok()) {
    CO_TRY(const Snapshot queue, co_await store.read(std::span<const PlayerId>()));
    CO_TRY(const auto due,
           co_await store.list_to_check(queue.pause ? Instant::max() : environment.time.now()));
    const std::uint32_t before = *dropped;
    async::Scope checks;
    for (const PlayerId& player : due) checks.spawn(tally(check_ticket(environment, store, player), dropped));
    co_await checks.join();
    if (dropped.ok() && *dropped == before) break;
  }
  co_return dropped;
}

}  // namespace arbiter::pairing
