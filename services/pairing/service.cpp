#include "services/pairing/service.h"

#include "arbiter/game/v1/game.pb.h"
#include "arbiter/pairing/v1/pairing.pb.h"
#include "arbiter/rating/v1/rating.pb.h"
#include "libs/base/reasons.h"
#include "libs/base/text.h"
#include "libs/wire/values.h"
#include "services/pairing/matching.h"
#include "services/pairing/matchmaker.h"

namespace arbiter::pairing {
namespace {

using namespace std::chrono_literals;

constexpr Millis kPairEvery = 50ms;
constexpr telemetry::Metric kTickets{"arbiter_queue_tickets", "Tickets waiting, over all replicas."};

// A standing that the platform is about to change. A request waits a moment for that, rather than fail.
constexpr const Reason& kInPassing = reason::kUnavailable;
constexpr Millis kLongestWait = 5s;

using Transition = std::function<StatusOr<Standing>(const Standing&)>;

class PairingService final : public Service {
 public:
  PairingService(Environment& environment, const Settings& settings)
      : environment_(environment),
        settings_(settings),
        store_(*environment.redis),
        matchmaker_(environment, store_, settings.queue) {}

  Task<Status> start() override {
    environment_.routes.unary(this, &PairingService::list_pools);
    environment_.routes.unary(this, &PairingService::join_pool);
    environment_.routes.unary(this, &PairingService::leave_pool);
    environment_.routes.unary(this, &PairingService::get_lobby);
    environment_.routes.unary(this, &PairingService::release_players);
    for (const Terms& terms : settings_.pools) {
      const std::string pool = terms.text();
      environment_.workers.repeat(kPairEvery, [this, pool] { return matchmaker_.pair_pool(pool); });
      environment_.workers.repeat(1s, [this, pool] { return measure(pool); });
    }
    redis::drain(environment_.workers,
                 {*environment_.redis, *environment_.subscriber, Store::outbox(), environment_.log,
                  std::bind_front(&Matchmaker::make_game, &matchmaker_)});
    co_return OkStatus();
  }

 private:
  Task<StatusOr<v1::ListPoolsResponse>> list_pools(const rpc::Call& /*call*/,
                                                   const v1::ListPoolsRequest& /*request*/) {
    v1::ListPoolsResponse response;
    for (const Terms& terms : settings_.pools) {
      api::v1::Pool& pool = *response.add_pools();
      pool.set_name(terms.text());
      pool.set_variant(terms.variant);
      pool.set_base_seconds(static_cast<std::uint32_t>(terms.time.base.count()));
      pool.set_increment_seconds(static_cast<std::uint32_t>(terms.time.increment.count()));
      pool.set_stake(terms.stake.amount);
      CO_TRY(const std::int64_t waiting, co_await store_.count_waiting(pool.name()));
      (*response.mutable_tickets())[pool.name()] = static_cast<std::uint32_t>(waiting);
    }
    co_return response;
  }

  Task<StatusOr<v1::JoinResponse>> join_pool(const rpc::Call& call, const v1::JoinRequest& request) {
    const PlayerId player(request.player_id());
    Application application;
    CO_TRY(application.commitment, wire::bytes_field("seed_commitment", request.seed_commitment()));
    CO_TRY(const Standing before, co_await read(player));
    if (!request.has_pool() && !before.last_game)
      co_return reason::kNoLastGame("you have not been paired yet");
    CO_TRY(application.pool, find_pool(request.has_pool() ? request.pool() : before.last_game->pool));

    // Its result has been told, so the player may join at once: wait until it is settled and rated.
    CO_TRY(const bool settling, co_await has_just_ended(call, before));
    const Transition until_free = [&](const Standing& standing) -> StatusOr<Standing> {
      if (standing.playing() && standing.last_game->id == before.last_game->id) {
        return kInPassing("your last game is still being settled; try again");
      }
      return standing;
    };
    if (settling) CO_TRY_OK((co_await change(call, player, until_free)).status());

    rating::v1::GetStandingsRequest asked;
    asked.set_terms(application.pool);
    asked.add_player_ids(player.text());
    CO_TRY(const auto rated,
           co_await environment_.peers.rating.call<rating::v1::GetStandingsResponse>(call, asked));
    application.rating = rated.standings(0).rating();

    const Transition enter = [&](const Standing& standing) {
      return join(standing, application, environment_.time.now(), settings_.queue, environment_.random);
    };
    CO_TRY(const Standing after, co_await change(call, player, enter));
    co_return with_lobby<v1::JoinResponse>(after);
  }

  Task<StatusOr<v1::LeaveResponse>> leave_pool(const rpc::Call& call, const v1::LeaveRequest& request) {
    const PlayerId player(request.player_id());
    const Transition go = leave;
    CO_TRY(const Standing after, co_await change(call, player, go));
    co_return with_lobby<v1::LeaveResponse>(after);
  }

  Task<StatusOr<v1::GetLobbyResponse>> get_lobby(const rpc::Call& /*call*/,
                                                 const v1::GetLobbyRequest& request) {
    const PlayerId player(request.player_id());
    CO_TRY(const Standing standing, co_await read(player));
    co_return with_lobby<v1::GetLobbyResponse>(standing);
  }

  Task<StatusOr<v1::ReleaseResponse>> release_players(const rpc::Call& /*call*/,
                                                      const v1::ReleaseRequest& request) {
    const std::vector<PlayerId> players(request.player_ids().begin(), request.player_ids().end());
    const Transition free = [&](const Standing& standing) {
      return release(standing, GameId(request.game_id()));
    };
    CO_TRY_OK((co_await store_.update(players, free)).status());
    co_return v1::ReleaseResponse();
  }

  Task<StatusOr<Standing>> read(const PlayerId& player) {
    const std::vector players{player};
    CO_TRY(std::vector<Stored> found, co_await store_.read(players));
    co_return std::move(found.front().standing);
  }

  // Applies a player's own request, once any game that is being made for them exists or has fallen through.
  Task<StatusOr<Standing>> change(const rpc::Call& call, const PlayerId& player,
                                  const Transition& transition) {
    const std::vector players{player};
    const Transition unless_claimed = [&](const Standing& standing) -> StatusOr<Standing> {
      if (standing.claimed_for) return kInPassing("a game is being made for you; try again");
      return transition(standing);
    };
    const auto enough = std::min(call.deadline, async::Steady::now() + kLongestWait);
    while (true) {
      StatusOr<std::vector<Standing>> after = co_await store_.update(players, unless_claimed);
      if (after.ok()) co_return std::move(after->front());
      if (!kInPassing.is(after.status()) || async::Steady::now() > enough) co_return after.status();
      co_await async::sleep(10ms);
    }
  }

  Task<StatusOr<bool>> has_just_ended(const rpc::Call& call, const Standing& standing) {
    if (!standing.playing()) co_return false;
    game::v1::GetProgressRequest asked;
    asked.set_game_id(standing.last_game->id.text());
    const auto progress = co_await environment_.peers.game.call<game::v1::GetProgressResponse>(call, asked);
    if (reason::kUnknownGame.is(progress.status())) co_return false;
    CO_TRY_OK(progress.status());
    co_return progress->ended();
  }

  StatusOr<std::string> find_pool(std::string_view name) const {
    const StatusOr<Terms> asked = Terms::parse(name);
    std::string known;
    for (const Terms& pool : settings_.pools) {
      if (asked.ok() && *asked == pool) return pool.text();
      known += fmt::format("{}\"{}\"", known.empty() ? "" : ", ", pool.text());
    }
    return reason::kUnknownPool("there is no pool {}; the pools are {}", excerpt(name), known);
  }

  template <class Response>
  Response with_lobby(const Standing& standing) const {
    const Instant now = environment_.time.now();
    Response response;
    api::v1::Lobby& lobby = *response.mutable_lobby();
    *lobby.mutable_server_time() = wire::to_wire(now);
    if (standing.last_game) lobby.set_last_pool(standing.last_game->pool);
    if (standing.playing()) lobby.set_game_id(standing.last_game->id.text());
    if (standing.ticket) {
      api::v1::Ticket& ticket = *lobby.mutable_ticket();
      ticket.set_pool(standing.ticket->pool);
      *ticket.mutable_join_time() = wire::to_wire(standing.ticket->joined);
      ticket.set_rating_range(range_of(*standing.ticket, now, settings_.queue));
      ticket.set_seed_commitment(standing.ticket->commitment.hex());
    }
    return response;
  }

  Task<void> measure(const std::string& pool) {
    prometheus::Gauge& gauge = environment_.metrics.gauge(kTickets, {{"pool", pool}});
    const StatusOr<std::int64_t> waiting = co_await store_.count_waiting(pool);
    if (waiting.ok()) gauge.Set(static_cast<double>(*waiting));
  }

  Environment& environment_;
  const Settings& settings_;
  Store store_;
  Matchmaker matchmaker_;
};

}  // namespace

std::unique_ptr<Service> make_service(Environment& environment, const Settings& settings) {
  return std::make_unique<PairingService>(environment, settings);
}

}  // namespace arbiter::pairing
