#include "services/game/service.h"

#include "libs/service/shared_keys.h"
#include "libs/wire/values.h"
#include "services/game/commands.h"
#include "services/game/reading.h"
#include "services/game/seating.h"
#include "services/game/settling.h"

namespace arbiter::game {
namespace {

using namespace std::chrono_literals;

constexpr telemetry::Metric kLive{"arbiter_live_games", "Games that have not ended, over all replicas."};

class GameService final : public Service {
 public:
  GameService(Environment& environment, const Settings& settings)
      : environment_(environment),
        store_(*environment.redis, environment.time, environment.random, settings.keep_events),
        commands_(environment, store_),
        live_(environment.metrics.gauge(kLive)) {}

  Task<Status> start() override {
    rpc::Routes& routes = environment_.routes;
    routes.unary<v1::CreateGameRequest, v1::CreateGameResponse>(
        std::bind_front(create_game, std::ref(environment_), std::ref(store_)));
    rpc::add_batched<v1::ExecuteRequest, v1::ExecuteResponse>(
        routes, std::bind_front(&Commands::execute, &commands_));
    rpc::add_batched<v1::FireDeadlinesRequest, v1::FireDeadlinesResponse>(
        routes, std::bind_front(&Commands::fire, &commands_));
    rpc::add_batched<v1::ReadEventsRequest, v1::ReadEventsResponse>(
        routes, std::bind_front(read_events, std::ref(store_)));
    rpc::add_batched<v1::CheckPresenceRequest, v1::CheckPresenceResponse>(
        routes, std::bind_front(&Commands::check_presence, &commands_));
    routes.unary(&commands_, &Commands::void_game);
    routes.unary(this, &GameService::list_live_games);
    routes.unary(this, &GameService::get_progress);
    routes.unary(this, &GameService::count_games);

    for (int shard = 0; shard < keys::kShards; ++shard) {
      redis::drain(environment_.workers,
                   {*environment_.redis, *environment_.subscriber, Store::outbox(shard), environment_.log,
                    std::bind_front(settle_game, std::ref(environment_), std::ref(store_))});
    }
    environment_.workers.repeat(1s, [this]() -> Task<void> {
      const StatusOr<std::int64_t> live = co_await store_.count_live();
      if (live.ok()) live_.Set(static_cast<double>(*live));
    });
    environment_.workers.repeat(60s, [this]() -> Task<void> { co_return store_.forget_idle(); });
    co_return OkStatus();
  }

 private:
  Task<StatusOr<v1::GetProgressResponse>> get_progress(const rpc::Call& /*call*/,
                                                       const v1::GetProgressRequest& request) {
    const GameId id(request.game_id());
    CO_TRY(const auto stored, co_await store_.load(id));
    const Game& game = stored->game;
    if (!request.player_id().empty()) CO_TRY_OK(find_seat(game, PlayerId(request.player_id())).status());
    v1::GetProgressResponse response;
    *response.mutable_clocks() = wire::to_wire(game.clock);
    response.set_clocks_since_ms(unix_millis(game.clock.since));
    response.set_started(game.started.has_value());
    response.set_ended(game.end.has_value());
    co_return response;
  }

  Task<StatusOr<v1::ListLiveGamesResponse>> list_live_games(const rpc::Call& /*call*/,
                                                            const v1::ListLiveGamesRequest& request) {
    v1::ListLiveGamesResponse response;
    for (int shard = 0; shard < keys::kShards; ++shard) {
      const std::uint32_t room = request.most() - response.games_size();
      if (room == 0) break;
      CO_TRY(const std::vector<GameId> ids, co_await store_.list_live(shard, room));
      for (const GameId& id : ids) {
        CO_TRY(const auto stored, co_await store_.load(id));
        const Game& game = stored->game;
        if (game.phase != Phase::kPlaying) continue;
        api::v1::LiveGame& shown = *response.add_games();
        shown.set_game_id(id.text());
        shown.set_terms(game.table->offer.terms);
        *shown.mutable_white() = to_wire(game.table->players[game.white].card);
        *shown.mutable_black() = to_wire(game.table->players[other(game.white)].card);
      }
    }
    co_return response;
  }

  Task<StatusOr<v1::CountGamesResponse>> count_games(const rpc::Call& /*call*/,
                                                     const v1::CountGamesRequest& /*request*/) {
    CO_TRY(const std::int64_t live, co_await store_.count_live());
    v1::CountGamesResponse response;
    response.set_live(static_cast<std::uint32_t>(live));
    co_return response;
  }

  Environment& environment_;
  Store store_;
  Commands commands_;
  prometheus::Gauge& live_;
};

}  // namespace

void Settings::declare(config::Table& table) {
  table.duration("keep-events", "How long a finished game's events can still be read", keep_events, 10s, 24h);
}

std::unique_ptr<Service> make_service(Environment& environment, const Settings& settings) {
  return std::make_unique<GameService>(environment, settings);
}

}  // namespace arbiter::game
