#include "cli/bench/echo_load.h"

#include <array>

#include "arbiter/bench/v1/echo.pb.h"
#include "cli/own_server.h"
#include "libs/async/scope.h"
#include "libs/base/reasons.h"
#include "libs/rpc/channel.h"

namespace arbiter::cli::bench {
namespace {

using arbiter::bench::v1::EchoRequest;
using arbiter::bench::v1::EchoResponse;

constexpr std::array kInFlight{16, 64, 256};
constexpr std::size_t kPayloadBytes = 100;
constexpr Millis kWarmUp{250};

Task<void> keep_calling(rpc::Channel& channel, Window& window, const Interrupt& interrupt, Status& outcome) {
  EchoRequest request;
  request.set_payload(std::string(kPayloadBytes, 'x'));
  while (!window.closed() && !interrupt.raised() && outcome.ok()) {
    const async::Steady::time_point began = async::Steady::now();
    const rpc::Call call;
    const StatusOr<EchoResponse> response = co_await channel.call<EchoResponse>(call, request);
    outcome.Update(response.status());
    if (response.ok() && response->payload() != request.payload()) {
      outcome.Update(reason::kInternal("it answered with other bytes than it was sent"));
    }
    window.record(began);
  }
}

}  // namespace

Task<StatusOr<EchoFigures>> measure_echo(async::Steady::duration length, const Interrupt& interrupt) {
  OwnServer server;
  const std::vector<std::string> arguments{"echo-server"};
  CO_TRY_OK(co_await server.start(arguments, interrupt));
  rpc::Channel channel(server.address());
  EchoFigures best;
  for (const int in_flight : kInFlight) {
    Window window(kWarmUp, length);
    Status outcome;
    async::Scope callers;
    for (int i = 0; i < in_flight; ++i) callers.spawn(keep_calling(channel, window, interrupt, outcome));
    co_await callers.join();
    CO_TRY_OK(interrupt.check());
    CO_TRY_OK(located("the echo", outcome));
    const Figures calls = window.figures();
    if (calls.per_second > best.calls.per_second) best = {calls, in_flight};
  }
  co_return best;
}

}  // namespace arbiter::cli::bench
