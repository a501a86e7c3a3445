// arbiter.admin.v1.AdminService.
#pragma once

#include "services/gateway/gate.h"

namespace arbiter::gateway {

void add_admin_api(rpc::Router& router, Environment& environment, Gate& gate);

}  // namespace arbiter::gateway
