// The paged lists: a rating's history, and a leaderboard. Each function only reads.
#pragma once

#include "arbiter/rating/v1/rating.pb.h"
#include "libs/rulebook/rulebook.h"
#include "libs/sql/database.h"

namespace arbiter::rating {

StatusOr<v1::ListHistoryResponse> list_history(sql::Transaction& tables,
                                               const v1::ListHistoryRequest& request);

// The ratings that are settled at `now`, idleness counted. Ranks count on from the page before.
StatusOr<v1::ListLeadersResponse> list_leaders(sql::Transaction& tables,
                                               const v1::ListLeadersRequest& request, Instant now,
                                               const rulebook::Rulebook& rules);

}  // namespace arbiter::rating
