// What `arbiter up` and `arbiter serve` share: ports, and running a node until the process is told to stop.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "cli/server/catalogue.h"

namespace arbiter::server {

inline constexpr int kGatewayPorts = 4;

// Why one of `count` ports from `first` cannot be used, or OK.
Status check_ports(const std::string& host, int first, int count);

// The first of a gateway's worth of free ports.
StatusOr<int> find_free_ports(const std::string& host);

// For a process that holds every service. They call one another on a socket that has no name on the network.
Wiring wire_together(std::string redis, int http_port);

struct Watch {
  // Called once, when the node is ready.
  std::function<Status()> on_ready;
  // Called often. An error stops the node.
  std::function<Status()> check = OkStatus;
};

// No thread may have been started.
Status run_node(std::span<const Kind> kinds, const Settings& settings, const Wiring& wiring,
                const Watch& watch);

}  // namespace arbiter::server
