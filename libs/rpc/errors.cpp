#include "libs/rpc/errors.h"

namespace arbiter::rpc {
namespace {

constexpr const char* kErrorInfoType = "type.googleapis.com/google.rpc.ErrorInfo";

}  // namespace

std::string error_info(const Status& status) {
  v1::ErrorInfo info;
  info.set_reason(reason_of(status));
  info.set_domain(std::string(kErrorDomain));
  return info.SerializeAsString();
}

std::string status_details(const Status& status) {
  v1::Status details;
  details.set_code(status.raw_code());
  details.set_message(message_of(status));
  google::protobuf::Any& info = *details.add_details();
  info.set_type_url(kErrorInfoType);
  info.set_value(error_info(status));
  return details.SerializeAsString();
}

Status from_wire(StatusCode code, std::string_view message, std::string_view details) {
  v1::Status sent;
  v1::ErrorInfo info;
  if (sent.ParseFromString(std::string(details))) {
    for (const google::protobuf::Any& detail : sent.details()) {
      if (detail.type_url() == kErrorInfoType && info.ParseFromString(detail.value())) {
        return make_error(code, info.reason(), message);
      }
    }
  }
  return {code, std::string(message)};
}

v1::ItemError to_item_error(const Status& status) {
  v1::ItemError error;
  error.set_code(status.raw_code());
  error.set_reason(reason_of(status));
  error.set_message(message_of(status));
  return error;
}

Status from_item_error(const v1::ItemError& error) {
  return make_error(static_cast<StatusCode>(error.code()), error.reason(), error.message());
}

}  // namespace arbiter::rpc
