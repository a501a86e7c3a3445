// gRPC's standard services, which every port has. Neither needs a credential.
#pragma once

namespace arbiter::rpc {

class Router;

void add_health(Router& router);
void add_reflection(Router& router);

}  // namespace arbiter::rpc
