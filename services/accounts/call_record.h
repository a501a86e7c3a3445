// The record of operator calls. Each function runs inside a transaction.
#pragma once

#include <cstdint>
#include <string>

#include "arbiter/admin/v1/admin.pb.h"
#include "libs/sql/database.h"

namespace arbiter::accounts::call_record {

// Gives the call's number. They count from 1.
std::int64_t begin(sql::Transaction& tables, const admin::v1::RecordedCall& call);
Status end(sql::Transaction& tables, std::int64_t number, const std::string& outcome);

// Newest first. A call that is recorded meanwhile does not shift the later pages.
StatusOr<admin::v1::ListCallsResponse> list(sql::Transaction& tables,
                                            const admin::v1::ListCallsRequest& page);

}  // namespace arbiter::accounts::call_record
