// The ledger service: the last word on every game, its receipt, and players' histories.
#pragma once

#include <memory>

#include "libs/service/service.h"

namespace arbiter::ledger {

std::unique_ptr<Service> make_service(Environment& environment);

}  // namespace arbiter::ledger
