// The gateway: the public edge. It authenticates, stamps arrival times and carries event streams.
#pragma once

#include <memory>
#include <string>

#include "libs/config/table.h"
#include "libs/service/service.h"

namespace arbiter::gateway {

// The ports that follow the HTTP port.
inline constexpr int kGrpcOffset = 1;
inline constexpr int kAdminOffset = 2;
inline constexpr int kMetricsOffset = 3;

struct Settings {
  Millis heartbeat = std::chrono::seconds(3);
  Millis lease = std::chrono::seconds(9);
  int most_streams = 4;

  void declare(config::Table& table);
  Status check() const;
};

struct Ports {
  std::string host;
  int http = 0;
  std::string operator_credential;
};

std::unique_ptr<Service> make_service(Environment& environment, const Settings& settings, Ports ports);

}  // namespace arbiter::gateway
