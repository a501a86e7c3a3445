// The rating service: Glicko-2 ratings and peaks.
#pragma once

#include <memory>

#include "libs/config/table.h"
#include "libs/service/service.h"
#include "services/rating/levels.h"

namespace arbiter::rating {

struct Settings {
  Levels levels;

  void declare(config::Table& table);
};

std::unique_ptr<Service> make_service(Environment& environment, const Settings& settings);

}  // namespace arbiter::rating
