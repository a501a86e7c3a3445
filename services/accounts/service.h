// The accounts service: who the players are, and their tokens.
#pragma once

#include <memory>

#include "libs/service/service.h"
#include "services/accounts/settings.h"

namespace arbiter::accounts {

std::unique_ptr<Service> make_service(Environment& environment, const Settings& settings);

}  // namespace arbiter::accounts
