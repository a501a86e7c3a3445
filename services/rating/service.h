// The rating service: Glicko-2 ratings and peaks.
#pragma once

#include <memory>

#include "libs/service/service.h"

namespace arbiter::rating {

std::unique_ptr<Service> make_service(Environment& environment);

}  // namespace arbiter::rating
