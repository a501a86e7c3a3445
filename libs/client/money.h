// That what a game paid out follows from its stake. A check that fails is an error at the step "money".
#pragma once

#include <cstdint>
#include <string_view>

#include "arbiter/api/v1/event.pb.h"
#include "arbiter/api/v1/receipt.pb.h"
#include "libs/base/colour.h"
#include "libs/base/status.h"

namespace arbiter::client {

// For a receipt that has been verified.
ByColour<std::int64_t> payouts_of(const api::v1::Receipt& receipt);

// The winner has both stakes less the rake, and a draw returns each whole. The rake's rate is the operator's
// to set and is not published, so any share of the pot passes.
Status check_money(const api::v1::Receipt& receipt);

// A game with no result returns each stake whole.
Status check_refund(std::string_view terms, const api::v1::Settled& settled);

}  // namespace arbiter::client
