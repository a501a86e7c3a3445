// Checks the services' records, each against itself and then against one another. It only reads, and can run
// beside a live platform.
#pragma once

#include <cstdint>

#include "cli/server/stores.h"

namespace arbiter::audit {

struct Totals {
  std::int64_t accounts = 0;
  std::int64_t receipts = 0;
  std::int64_t rated_games = 0;
};

// Fails with the first thing that does not add up.
Task<StatusOr<Totals>> check_records(const server::StoreLocation& where);

}  // namespace arbiter::audit
