// The list of services: what each needs, and how it is made.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "cli/server/settings.h"
#include "libs/service/service.h"

namespace arbiter::server {

struct Kind {
  std::string_view name;
  int usual_port;
  bool uses_redis;
  bool uses_database;
  std::unique_ptr<Service> (*make)(Environment&, const Settings&, const Wiring&);

  // Other services never call it, and it has ports of its own.
  bool is_gateway() const { return name == "gateway"; }
};

// The gateway is last.
std::span<const Kind> catalogue();

}  // namespace arbiter::server
