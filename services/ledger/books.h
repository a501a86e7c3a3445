// The ledger's money tables. Each function runs inside a transaction.
#pragma once

#include <optional>

#include "libs/base/time.h"
#include "libs/sql/database.h"
#include "services/ledger/money.h"

namespace arbiter::ledger::books {

std::int64_t balance(sql::Transaction& transaction, const std::string& account);

std::optional<Transfer> find(sql::Transaction& transaction, const std::string& id);

// The only way that a balance changes. False if the same transfer was made before. It refuses one that would
// take a balance below zero or the platform past its limit, and one whose id was used for other entries.
StatusOr<bool> post(sql::Transaction& transaction, const Transfer& transfer, Instant now);

}  // namespace arbiter::ledger::books
