// Looks at each waiting ticket now and then: whether its player is there, its pool open, and its links
// current.
#pragma once

#include "libs/service/service.h"
#include "services/pairing/settings.h"
#include "services/pairing/store.h"

namespace arbiter::pairing {

// Looks at every ticket that is due for it, and gives the number dropped.
Task<StatusOr<std::uint32_t>> check_tickets(Environment& environment, const Settings& settings, Store& store);

}  // namespace arbiter::pairing
