// Takes away the tickets of players who have gone, and all tickets while new games are paused.
#pragma once

#include "libs/service/service.h"
#include "services/pairing/store.h"

namespace arbiter::pairing {

// Looks at every ticket that is due for it, and gives the number dropped.
Task<StatusOr<std::uint32_t>> check_tickets(Environment& environment, Store& store);

}  // namespace arbiter::pairing
