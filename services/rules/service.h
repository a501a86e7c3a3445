// The rules service: checks and applies moves in every variant, and says what each seat may see.
#pragma once

#include <memory>

#include "libs/service/service.h"

namespace arbiter::rules {

std::unique_ptr<Service> make_service(Environment& environment);

}  // namespace arbiter::rules
