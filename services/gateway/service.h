// The gateway: the public edge. It authenticates, stamps arrival times and carries event streams.
#pragma once

#include <memory>
#include <string>

#include "libs/service/service.h"

namespace arbiter::gateway {

// The ports that follow the HTTP port.
inline constexpr int kGrpcOffset = 1;
inline constexpr int kAdminOffset = 2;
inline constexpr int kMetricsOffset = 3;

struct Ports {
  std::string host;
  int http = 0;
  std::string operator_credential;
};

std::unique_ptr<Service> make_service(Environment& environment, Ports ports);

}  // namespace arbiter::gateway
