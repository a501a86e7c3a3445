#include "cli/server/launch.h"

#include <sys/resource.h>

#include "cli/server/node.h"
#include "libs/base/reasons.h"
#include "libs/crypto/crypto.h"
#include "libs/process/stop_signal.h"
#include "libs/rpc/runtime.h"
#include "services/gateway/service.h"

namespace arbiter::server {
namespace {

// Every stream over HTTP/1.1 is a socket, and the usual soft limit is 1,024.
void allow_many_sockets() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

Task<Status> serve_until_stopped(Node& node, process::StopSignal& stop, const Watch& watch) {
  CO_TRY_OK(co_await node.start());
  for (bool announced = false; !stop.raised();) {
    CO_TRY_OK(watch.check());
    if (!announced && node.ready()) {
      announced = true;
      CO_TRY_OK(watch.on_ready());
    }
    co_await stop.signal().wait_for(Millis(announced ? 250 : 2));
  }
  co_return OkStatus();
}

}  // namespace

Status check_ports(const std::string& host, int first, int count) {
  for (int port = first; port < first + count; ++port) {
    const Status free = http::check_port(host, port);
    if (free.ok()) continue;
    return reason::kUnavailable("{}. This needs ports {} to {}; --port moves them", message_of(free), first,
                                first + count - 1);
  }
  return OkStatus();
}

StatusOr<int> find_free_ports(const std::string& host) {
  Status last;
  for (int attempt = 0; attempt < 100; ++attempt) {
    // Below the range from which the kernel numbers outgoing connections.
    const int first = 12'000 + kGatewayPorts * static_cast<int>(crypto::secure_random().below(5000));
    last = check_ports(host, first, kGatewayPorts);
    if (last.ok()) return first;
  }
  return last;
}

Wiring wire_together(std::string redis, int http_port) {
  Random& random = crypto::secure_random();
  Wiring wiring{.redis = std::move(redis),
                .cluster_credential = random.bytes<32>().hex(),
                .listen = "unix-abstract:arbiter-" + random.id(),
                .http_port = http_port,
                .metrics_port = http_port + gateway::kMetricsOffset};
  for (const Kind& kind : catalogue()) wiring.peers.emplace(kind.name, wiring.listen);
  return wiring;
}

Status run_node(std::span<const Kind> kinds, const Settings& settings, const Wiring& wiring,
                const Watch& watch) {
  process::block_stop_signals();
  allow_many_sockets();
  telemetry::set_log_level(settings.log_level);
  async::Loop loop(rpc::make_poller());
  process::StopSignal stop;
  Node node(kinds, settings, wiring, crypto::secure_random());
  Status outcome = loop.run(serve_until_stopped(node, stop, watch));
  loop.run(node.stop());
  return outcome;
}

}  // namespace arbiter::server
