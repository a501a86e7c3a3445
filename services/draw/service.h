// The draw service: makes and signs offers, and opens them into proofs.
#pragma once

#include <memory>

#include "libs/service/service.h"

namespace arbiter::draw {

std::unique_ptr<Service> make_service(Environment& environment);

}  // namespace arbiter::draw
