// arbiter.admin.v1.AdminService.
#pragma once

#include "libs/service/service.h"

namespace arbiter::gateway {

void add_admin_api(rpc::Router& router, Peers& peers);

}  // namespace arbiter::gateway
