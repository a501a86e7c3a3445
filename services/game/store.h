// Live games in Redis. Any replica may change any game: a write names the version that it was decided on.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "arbiter/api/v1/receipt.pb.h"
#include "libs/base/random.h"
#include "libs/redis/client.h"
#include "services/game/game.h"
#include "services/game/views.h"

namespace arbiter::game {

// After a failover the same count can name another history, hence the token.
struct Version {
  std::uint32_t count = 0;
  std::uint32_t token = 0;
};

struct Stored {
  Game game;
  EventCounts event_counts{};
  Version version;
};

// What a command comes to: a refusal, nothing to do, or a change.
using Decision = StatusOr<std::optional<Change>>;

Status no_such_game(const GameId& id);

class Store {
 public:
  // `keep` is how long a settled game's events can still be read.
  Store(redis::Client& redis, const TimeSource& time, Random& random, Millis keep);

  // Does nothing if the game exists.
  Task<Status> create(const Change& opening);

  // Stores what `decide` makes of the game, deciding again if another change came first. It gives the game as
  // changed, or null if there was nothing to do.
  Task<StatusOr<std::shared_ptr<const Stored>>> update(
      const GameId& id, std::string_view trace_id, const std::function<Task<Decision>(const Game&)>& decide);

  Task<StatusOr<std::shared_ptr<const Stored>>> load(const GameId& id);

  // Up to `count` entries, from the one at index `first`.
  Task<StatusOr<std::vector<v1::LogEntry>>> read_log(const GameId& id, std::uint32_t first,
                                                     std::uint32_t count);

  // As they truly were. They are kept until the game is settled.
  Task<StatusOr<std::vector<api::v1::ReceiptMove>>> read_moves(const GameId& id);

  Task<StatusOr<std::int64_t>> count_live();
  Task<StatusOr<std::vector<GameId>>> list_live(int shard, std::uint32_t most);

  // Drops from the cache each game that has not been used since the last call.
  void forget_idle();

  // Each entry's body is the id of a game that has ended.
  static std::string outbox(int shard);

 private:
  using Cache = std::unordered_map<GameId, std::shared_ptr<const Stored>>;

  std::shared_ptr<const Stored> cached(const GameId& id) const;
  void cache(const std::shared_ptr<const Stored>& stored);

  // Null if the game no longer has the version of `before`, which is itself null for a new game.
  Task<StatusOr<std::shared_ptr<const Stored>>> commit(const Stored* before, Change change,
                                                       std::string_view trace_id);

  redis::Client& redis_;
  const TimeSource& time_;
  Random& random_;
  Millis keep_;
  Cache recent_;
  Cache older_;
};

}  // namespace arbiter::game
