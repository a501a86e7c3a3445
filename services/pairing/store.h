// The queue in Redis: a standing for each player, and for each pool an index of the tickets that wait.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "libs/redis/client.h"
#include "libs/redis/outbox.h"
#include "services/pairing/standing.h"

namespace arbiter::pairing {

// A standing, and the bytes that it was read from.
struct Stored {
  Standing standing;
  std::string bytes;
};

struct Swap {
  Stored before;
  Standing after;
};

class Store {
 public:
  explicit Store(redis::Client& redis) : redis_(redis) {}

  Task<StatusOr<std::vector<Stored>>> read(const std::vector<PlayerId>& players);

  // Those with a ticket that is ready in that pool, up to a bound, the earliest ready first.
  Task<StatusOr<std::vector<Stored>>> read_ready(const std::string& pool, Instant now);

  Task<StatusOr<std::int64_t>> count_waiting(const std::string& pool);

  // All or nothing: false if any standing has changed since it was read. `follow_up` goes to the outbox.
  Task<StatusOr<bool>> swap(const std::vector<Swap>& swaps, const redis::OutboxEntry* follow_up = nullptr);

  // Replaces the players' standings, all at once, with what `change` makes of each, and gives the new ones.
  Task<StatusOr<std::vector<Standing>>> update(
      const std::vector<PlayerId>& players, const std::function<StatusOr<Standing>(const Standing&)>& change);

  // Each entry's body is an arbiter.game.v1.CreateGameRequest.
  static std::string outbox();

 private:
  redis::Client& redis_;
};

}  // namespace arbiter::pairing
