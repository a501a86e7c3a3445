// The accounts service: who the players are, and their tokens.
#pragma once

#include <memory>

#include "libs/config/table.h"
#include "libs/service/service.h"

namespace arbiter::accounts {

struct Settings {
  void declare(config::Table& table);
};

std::unique_ptr<Service> make_service(Environment& environment, const Settings& settings);

}  // namespace arbiter::accounts
