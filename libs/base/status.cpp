#include "libs/base/status.h"

#include <absl/strings/cord.h>

namespace arbiter {
namespace {

constexpr const char* kReasonPayload = "arbiter/reason";

}  // namespace

Status make_error(StatusCode code, std::string_view reason, std::string_view message) {
  Status status(code, {message.data(), message.size()});
  status.SetPayload(kReasonPayload, absl::Cord(std::string(reason)));
  return status;
}

std::string reason_of(const Status& status) {
  const auto reason = status.GetPayload(kReasonPayload);
  return reason ? std::string(*reason) : absl::StatusCodeToString(status.code());
}

std::string message_of(const Status& status) { return std::string(status.message()); }

Status located(std::string_view place, const Status& status) {
  if (status.ok()) return status;
  return make_error(status.code(), reason_of(status), fmt::format("{}: {}", place, message_of(status)));
}

bool is_transient(const Status& status) {
  return status.code() == StatusCode::kUnavailable || status.code() == StatusCode::kDeadlineExceeded;
}

}  // namespace arbiter
