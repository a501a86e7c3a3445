// The calls that look at credits, or move them in and out of the platform.
#pragma once

#include "libs/base/terms.h"
#include "libs/service/service.h"

namespace arbiter::ledger {

void add_cashier(Environment& environment, Credits welcome_grant);

}  // namespace arbiter::ledger
