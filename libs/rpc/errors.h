// An error's forms on the wire.
#pragma once

#include <string>
#include <string_view>

#include "arbiter/rpc/v1/status.pb.h"
#include "libs/base/status.h"

namespace arbiter::rpc {

inline constexpr std::string_view kErrorDomain = "arbiter";

// A serialised google.rpc.ErrorInfo.
std::string error_info(const Status& status);

// A serialised google.rpc.Status, for the trailer `grpc-status-details-bin`.
std::string status_details(const Status& status);

// The error that a peer sent. `details` is empty if gRPC itself made the error.
Status from_wire(StatusCode code, std::string_view message, std::string_view details);

v1::ItemError to_item_error(const Status& status);
Status from_item_error(const v1::ItemError& error);

}  // namespace arbiter::rpc
