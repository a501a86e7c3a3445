// The queue in Redis: a standing for each player, indexes of their tickets, the pause, and who has met whom.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "libs/redis/client.h"
#include "libs/redis/outbox.h"
#include "services/pairing/parting.h"

namespace arbiter::pairing {

// Some players' standings and the pause as they were at one moment, with the bytes that they were read from.
struct Snapshot {
  std::vector<Standing> standings;
  std::optional<std::string> pause;
  std::vector<std::string> standing_bytes;
  std::string pause_bytes;
};

// A new standing for the player at that index of a snapshot.
struct Swap {
  std::size_t index;
  Standing after;
};

using Transition = std::function<StatusOr<Standing>(const Standing&, const Context&)>;

class Store {
 public:
  Store(redis::Client& redis, const TimeSource& time, Random& random, const QueueRules& rules)
      : redis_(redis), time_(time), random_(random), rules_(rules) {}

  Task<StatusOr<Snapshot>> read(std::span<const PlayerId> players);

  // Each gives a bounded number, the earliest first.
  Task<StatusOr<std::vector<PlayerId>>> list_ready(const std::string& pool, Instant now);
  Task<StatusOr<std::vector<PlayerId>>> list_to_check(Instant now);

  Task<StatusOr<std::int64_t>> count_waiting(const std::string& pool);

  // Swaps the standings and adds `follow_up` to the outbox, or gives false if the snapshot is out of date.
  Task<StatusOr<bool>> claim(const Snapshot& before, const std::vector<Swap>& swaps,
                             const redis::OutboxEntry& follow_up);

  // Replaces the players' standings, all at once, with what `transition` makes of each, and gives the new
  // ones.
  Task<StatusOr<Snapshot>> update(std::span<const PlayerId> players, const Transition& transition);

  // The same for the two players of a game that is over, along with the record of their meetings.
  Task<Status> part(const std::array<PlayerId, 2>& players, const Ending& ending,
                    std::array<bool, 2> present);

  Task<Status> set_pause(const std::optional<std::string>& why);

  // Each entry's body is an arbiter.game.v1.CreateGameRequest.
  static std::string outbox();

 private:
  struct Extras {
    redis::OutboxEntry follow_up;
    std::string meetings_key;
    std::string meetings;
  };

  Context context_of(const Snapshot& snapshot) const {
    return {time_.now(), rules_, random_, snapshot.pause};
  }
  Task<StatusOr<std::vector<PlayerId>>> list_due(std::string index, Instant now);
  Task<StatusOr<bool>> swap(const Snapshot& before, const std::vector<Swap>& swaps, const Extras& extras);

  redis::Client& redis_;
  const TimeSource& time_;
  Random& random_;
  const QueueRules& rules_;
};

}  // namespace arbiter::pairing
