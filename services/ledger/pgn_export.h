// A receipt as PGN.
#pragma once

#include <string>

#include "arbiter/api/v1/receipt.pb.h"
#include "libs/base/status.h"

namespace arbiter::ledger {

StatusOr<std::string> pgn_of(const api::v1::Receipt& receipt);

}  // namespace arbiter::ledger
