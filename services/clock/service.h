// The clock service: fires every deadline that falls due, and says what any game's clocks show.
#pragma once

#include <memory>

#include "libs/config/table.h"
#include "libs/service/service.h"

namespace arbiter::clock {

struct Settings {
  Millis grace{500};

  void declare(config::Table& table);
};

std::unique_ptr<Service> make_service(Environment& environment, const Settings& settings);

}  // namespace arbiter::clock
