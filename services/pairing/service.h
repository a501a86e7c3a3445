// The pairing service: tickets, ranges and pairs.
#pragma once

#include <memory>

#include "libs/service/service.h"
#include "services/pairing/settings.h"

namespace arbiter::pairing {

std::unique_ptr<Service> make_service(Environment& environment, const Settings& settings);

}  // namespace arbiter::pairing
