// Checks the ledger against itself. Each function runs inside a transaction, and fails with the first thing
// that does not add up.
#pragma once

#include <cstdint>
#include <functional>

#include "libs/sql/database.h"
#include "services/ledger/game_row.h"

namespace arbiter::ledger {

// Each transfer sums to zero, and each balance is the sum of its entries. It gives the number of accounts.
StatusOr<std::int64_t> audit_books(sql::Transaction& transaction);

// Each game held its stakes, and paid out what its outcome says if it has one; nothing else is held or paid;
// and each settled result has a receipt that agrees. `check` is given each of those receipts.
Status audit_games(sql::Transaction& transaction,
                   const std::function<Status(const GameRow&, const api::v1::Receipt&)>& check);

}  // namespace arbiter::ledger
