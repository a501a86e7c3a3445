#include "services/gateway/service.h"

#include "grpc/health/v1/health.pb.h"
#include "libs/base/reasons.h"
#include "libs/http/server.h"
#include "libs/rpc/connect.h"
#include "libs/rpc/grpc_server.h"
#include "services/gateway/admin_api.h"
#include "services/gateway/edge.h"

namespace arbiter::gateway {
namespace {

using namespace std::chrono_literals;

// For gRPC. Above every method's own limit, so that a request which is merely too large is read, and refused
// by name.
constexpr std::size_t kLargestRead = std::size_t{4} << 20;

// Routes never change once the ports are open, so any thread may look at them.
std::size_t body_limit(const rpc::Router& router, std::string_view path) {
  const rpc::Route* route = router.find(path);
  return route ? route->limit : rpc::kRequestLimit;
}

Task<void> serve_http(rpc::Router& router, const http::Request& request, http::Responder& responder) {
  if (request.path == "/healthz") co_return responder.respond(http::health(router.ready()));
  if (request.path == "/") {
    co_return responder.respond(
        {200, "text/plain",
         "This is an Arbiter server. Its API is POST /<package>.<Service>/<Method> with a "
         "JSON body: see docs/api.md.\n"});
  }
  co_await rpc::serve_connect(router, request, responder);
}

class GatewayService final : public Service {
 public:
  GatewayService(Environment& environment, const Settings& settings, Ports ports)
      : environment_(environment),
        ports_(std::move(ports)),
        public_(environment.metrics, environment.time, {}),
        admin_(environment.metrics, environment.time, {.credential = ports_.operator_credential}),
        edge_(environment, settings, public_) {}

  Task<Status> start() override {
    for (const auto add : {add_open_api, add_account_api, add_profile_api, add_presence_api, add_queue_api,
                           add_command_api, add_watch_api})
      add(edge_);
    add_admin_api(admin_, environment_, edge_.gate);
    CO_TRY_OK(listen());
    environment_.workers.spawn(await_peers());
    environment_.workers.repeat(1s, [this]() -> Task<void> {
      const rpc::Call call{.deadline = async::Steady::now() + 2s};
      Status refreshed = co_await edge_.gate.refresh(call);
      if (refreshed.ok()) refreshed = co_await edge_.gate.evict_suspended(call);
      if (ready()) environment_.log.failure("", "cannot keep up with suspensions", refreshed);
    });
    co_return OkStatus();
  }

  Task<void> stop() override {
    public_.drain();
    admin_.drain();
    async::Scope closing;
    for (const auto& server : http_) closing.spawn(server->stop());
    for (const auto& server : grpc_) closing.spawn(server->stop());
    co_await closing.join();
  }

  bool ready() const override { return public_.ready(); }

 private:
  Status listen() {
    const auto serve = [&](rpc::Router& router, int port, std::function<void(int)> adopt) -> Status {
      TRY(auto server,
          http::Server::start({ports_.host, port, std::bind_front(body_limit, std::cref(router)),
                               std::bind_front(serve_http, std::ref(router)), std::move(adopt)}));
      http_.push_back(std::move(server));
      return OkStatus();
    };
    TRY_OK(serve(public_, ports_.http, nullptr));
    TRY(auto public_grpc, rpc::GrpcServer::start(
                              public_, rpc::host_port(ports_.host, ports_.http + kGrpcOffset), kLargestRead));
    grpc_.push_back(std::move(public_grpc));
    TRY(auto admin_grpc, rpc::GrpcServer::start(admin_, "", kLargestRead));
    grpc_.push_back(std::move(admin_grpc));
    return serve(admin_, ports_.http + kAdminOffset,
                 std::bind_front(&rpc::GrpcServer::adopt, grpc_.back().get()));
  }

  // Once ready, the gateway stays so: if another service then fails, its calls fail and the others go on.
  Task<void> await_peers() {
    for (int attempt = 1; !environment_.workers.stopping(); ++attempt) {
      const Status status = co_await check_peers();
      if (status.ok()) {
        public_.set_ready();
        admin_.set_ready();
        co_return;
      }
      if (attempt % 10 == 0) environment_.log.failure("", "waiting for the other services", status);
      co_await environment_.workers.sleep(std::min<Millis>(attempt * 10ms, 500ms));
    }
  }

  Task<Status> check_peers() {
    using grpc::health::v1::HealthCheckResponse;
    const Peers& peers = environment_.peers;
    const std::array all{&peers.rules,  &peers.clock, &peers.pairing, &peers.draw,
                         &peers.rating, &peers.game,  &peers.ledger,  &peers.accounts};
    const grpc::health::v1::HealthCheckRequest request;
    const rpc::Call call{.deadline = async::Steady::now() + 1s};
    for (rpc::Channel* peer : all) {
      const auto health = co_await peer->call<HealthCheckResponse>(call, request);
      CO_TRY_OK(located(peer->target(), health.status()));
      if (health->status() != HealthCheckResponse::SERVING)
        co_return reason::kUnavailable("{} is not ready", peer->target());
    }
    co_return co_await edge_.gate.refresh(call);
  }

  Environment& environment_;
  const Ports ports_;
  rpc::Router public_;
  rpc::Router admin_;
  Edge edge_;
  std::vector<std::unique_ptr<rpc::GrpcServer>> grpc_;
  std::vector<std::unique_ptr<http::Server>> http_;
};

}  // namespace

void Settings::declare(config::Table& table) {
  table.duration("heartbeat", "Time between a stream's heartbeats", heartbeat, 10ms, 1min);
  table.duration("stream-lease", "Time with no KeepAlive after which a player's stream counts as dead", lease,
                 100ms, 24h);
  table.number("most-streams", "Active streams for one player. One more pauses the oldest", most_streams, 1,
               100);
}

Status Settings::check() const {
  return config::in_order("twice the heartbeat", 2 * heartbeat, "stream-lease", lease);
}

std::unique_ptr<Service> make_service(Environment& environment, const Settings& settings, Ports ports) {
  return std::make_unique<GatewayService>(environment, settings, std::move(ports));
}

}  // namespace arbiter::gateway
