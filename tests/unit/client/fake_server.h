// A gRPC server on loopback, to which a test adds its own handlers, and an account that is signed in to it.
#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "libs/client/account.h"
#include "libs/rpc/grpc_server.h"
#include "libs/rpc/runtime.h"
#include "libs/wire/values.h"
#include "tests/support/fakes.h"
#include "tests/support/outcome.h"

namespace arbiter::client {

inline api::v1::Player player_named(const std::string& username) {
  api::v1::Player player;
  player.set_username(username);
  return player;
}

class FakeServerTest : public testing::Test {
 protected:
  void SetUp() override {
    server = test::must(rpc::GrpcServer::start(router, "127.0.0.1:0", rpc::kRequestLimit));
    address = fmt::format("127.0.0.1:{}", server->port());
    connection.emplace(address, patience);
    account.emplace(*connection);
    account->accept(player_named("ann"), "token", wire::to_wire(time.now()));
  }

  void TearDown() override {
    loop.run(connection->close());
    loop.run(server->stop());
  }

  // `handler` is (const Call&, const Request&) -> StatusOr<Response>.
  template <class Request, class Response, class Handler>
  void answer(Handler handler) {
    routes.unary<Request, Response>(
        [handler](const rpc::Call& call, const Request& request) -> Task<StatusOr<Response>> {
          co_return handler(call, request);
        });
  }

  // Runs the loop with nobody reading. False if the condition does not come to hold.
  bool idle_until(const std::function<bool()>& condition) {
    const auto enough = async::Steady::now() + std::chrono::seconds(20);
    while (!condition() && async::Steady::now() < enough) loop.run(async::sleep(Millis(2)));
    return condition();
  }

  // Leaves a stream open, saying nothing more.
  static Task<Status> hold(rpc::Exchange& exchange) {
    while (exchange.open().ok()) co_await exchange.news().wait();
    co_return exchange.open();
  }

  async::Loop loop{rpc::make_poller()};
  telemetry::Metrics metrics;
  test::ManualTime time;
  rpc::Router router{metrics, time, {}};
  rpc::Routes routes{router, "test"};
  Patience patience;
  std::unique_ptr<rpc::GrpcServer> server;
  std::string address;
  std::optional<Connection> connection;
  std::optional<Account> account;
};

}  // namespace arbiter::client
