// A page of a player's games.
#pragma once

#include "services/ledger/store.h"

namespace arbiter::ledger {

StatusOr<api::v1::ListGamesResponse> history_page(sql::Transaction& transaction, const PlayerId& player,
                                                  const api::v1::ListGamesRequest& request);

}  // namespace arbiter::ledger
