// What every public handler shares: the other services, and knowing who is calling.
#pragma once

#include <optional>

#include "libs/base/id.h"
#include "libs/service/service.h"

namespace arbiter::gateway {

// An idle stream is sent something this often, and looks at its source in case a message was lost.
inline constexpr std::chrono::seconds kHeartbeat{3};

class Edge {
 public:
  Edge(Environment& environment, rpc::Router& router)
      : environment(environment), peers(environment.peers), routes_(router, "gateway") {}

  Environment& environment;
  Peers& peers;

  // For anyone: the same request goes to the service that answers it.
  template <class Request, class Response>
  rpc::Route& pass_on(rpc::Channel& service) {
    return open<Request, Response>([&service](const rpc::Call& call, const Request& request) {
      return service.call<Response>(call, request);
    });
  }

  // For anyone. `handler` is (const Call&, const Request&) -> Task<StatusOr<Response>>.
  template <class Request, class Response, class Handler>
  rpc::Route& open(Handler handler) {
    return routes_.unary<Request, Response>(std::move(handler));
  }

  // For a player. `handler` is (const Call&, const PlayerId&, const Request&) -> Task<StatusOr<Response>>.
  template <class Request, class Response, class Handler>
  void signed_in(Handler handler) {
    routes_.unary<Request, Response>(
        [this, handler = std::move(handler)](const rpc::Call& call,
                                             const Request& request) -> Task<StatusOr<Response>> {
          CO_TRY(const PlayerId player, co_await identify(call));
          co_return co_await handler(call, player, request);
        });
  }

  // For a player. `handler` is (const Call&, const PlayerId&, const Request&, Exchange&) -> Task<Status>.
  template <class Request, class Response, class Handler>
  void signed_in_stream(Handler handler) {
    routes_.stream<Request, Response>(
        [this, handler = std::move(handler)](const rpc::Call& call, const Request& request,
                                             rpc::Exchange& exchange) -> Task<Status> {
          CO_TRY(const PlayerId player, co_await identify(call));
          co_return co_await handler(call, player, request, exchange);
        });
  }

  // Fetches the key that tokens are checked with, unless it is here. After that, checking one makes no call.
  Task<Status> fetch_token_key(const rpc::Call& call);

 private:
  Task<StatusOr<PlayerId>> identify(const rpc::Call& call);

  rpc::Routes routes_;
  std::optional<Bytes32> token_key_;
};

// One for each part of the public API.
void add_open_api(Edge& edge);
void add_account_api(Edge& edge);
void add_queue_api(Edge& edge);
void add_command_api(Edge& edge);
void add_watch_api(Edge& edge);

}  // namespace arbiter::gateway
