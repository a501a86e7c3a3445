#include "services/clock/service.h"

#include "arbiter/clock/v1/clock.pb.h"
#include "arbiter/game/v1/game.pb.h"
#include "libs/base/text.h"
#include "libs/redis/client.h"
#include "libs/rpc/batch.h"
#include "libs/service/shared_keys.h"
#include "libs/wire/values.h"

namespace arbiter::clock {
namespace {

using namespace std::chrono_literals;

constexpr Millis kTick = 100ms;
constexpr const char* kMostInTick = "512";  // for each shard

constexpr telemetry::Metric kLateness{"arbiter_deadline_lateness_seconds",
                                      "From a deadline to the end of its game, grace included."};

class ClockService final : public Service {
 public:
  ClockService(Environment& environment, const Settings& settings)
      : environment_(environment),
        grace_(settings.grace),
        games_(environment.peers.game),
        lateness_(environment.metrics.histogram(kLateness, {0.25, 0.5, 0.75, 1, 2, 5, 30})) {}

  Task<Status> start() override {
    environment_.routes.unary(this, &ClockService::get_time);
    environment_.routes.unary(this, &ClockService::read_clocks);
    environment_.workers.repeat(kTick, [this]() -> Task<void> {
      async::Scope shards;
      for (int shard = 0; shard < keys::kShards; ++shard) shards.spawn(fire_due(shard));
      co_await shards.join();
    });
    co_return OkStatus();
  }

 private:
  // Replicas may fire the same deadline, which is harmless: the game decides, against its own state.
  Task<void> fire_due(int shard) {
    const Instant cutoff = environment_.time.now() - grace_;
    const redis::Command read{"ZRANGEBYSCORE",
                              keys::deadlines(shard),
                              "-inf",
                              std::to_string(unix_millis(cutoff)),
                              "WITHSCORES",
                              "LIMIT",
                              "0",
                              kMostInTick};
    const StatusOr<redis::Reply> due = co_await environment_.redis->call(read);
    if (!due.ok()) co_return;
    async::Scope firing;
    for (std::size_t i = 0; i + 1 < due->items.size(); i += 2) {
      const auto deadline = static_cast<std::int64_t>(parse_unsigned(due->items[i + 1].text).value_or(0));
      firing.spawn(fire(shard, due->items[i].text, from_unix_millis(deadline), cutoff));
    }
    co_await firing.join();
  }

  Task<void> fire(int shard, const std::string& game_id, Instant deadline, Instant cutoff) {
    const rpc::Call call{.trace_id = environment_.random.id()};
    game::v1::FireDeadlinesRequest::Item item;
    item.set_game_id(game_id);
    item.set_cutoff_ms(unix_millis(cutoff));
    const auto result = co_await games_.submit(call, item);
    Status status = result.status();
    if (reason::kUnknownGame.is(status)) {
      const redis::Command forget{"ZREM", keys::deadlines(shard), game_id};
      status = (co_await environment_.redis->call(forget)).status();
    } else if (result.ok() && result->fired()) {
      lateness_.Observe(std::chrono::duration<double>(environment_.time.now() - deadline).count());
    }
    environment_.log.failure(call.trace_id, "a deadline did not fire, and will be tried again", status);
  }

  Task<StatusOr<v1::GetTimeResponse>> get_time(const rpc::Call& /*call*/,
                                               const v1::GetTimeRequest& /*request*/) {
    v1::GetTimeResponse response;
    response.set_unix_ms(unix_millis(environment_.time.now()));
    co_return response;
  }

  Task<StatusOr<v1::ReadClocksResponse>> read_clocks(const rpc::Call& call,
                                                     const v1::ReadClocksRequest& request) {
    game::v1::GetProgressRequest asked;
    asked.set_game_id(request.game_id());
    asked.set_player_id(request.player_id());
    CO_TRY(const auto progress,
           co_await environment_.peers.game.call<game::v1::GetProgressResponse>(call, asked));
    const Instant now = environment_.time.now();
    const timecontrol::Clock stored =
        wire::from_wire(progress.clocks(), from_unix_millis(progress.clocks_since_ms()));
    v1::ReadClocksResponse response;
    *response.mutable_clocks() = wire::to_wire(timecontrol::read(stored, now));
    response.set_unix_ms(unix_millis(now));
    co_return response;
  }

  Environment& environment_;
  Millis grace_;
  rpc::Batcher<game::v1::FireDeadlinesRequest, game::v1::FireDeadlinesResponse> games_;
  prometheus::Histogram& lateness_;
};

}  // namespace

void Settings::declare(config::Table& table) {
  table.duration("deadline-grace", "How long a deadline waits for a move that is already inside the platform",
                 grace, 0ms, 10s);
}

std::unique_ptr<Service> make_service(Environment& environment, const Settings& settings) {
  return std::make_unique<ClockService>(environment, settings);
}

}  // namespace arbiter::clock
