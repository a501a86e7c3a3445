// Errors as values: a status code, a stable reason and a sentence for people.
#pragma once

#include <absl/status/status.h>
#include <absl/status/statusor.h>
#include <fmt/core.h>

#include <string>
#include <string_view>
#include <utility>

namespace arbiter {

using absl::OkStatus;
using absl::Status;
using absl::StatusCode;
using absl::StatusOr;

Status make_error(StatusCode code, std::string_view reason, std::string_view message);

// The stable reason of an error. One made without a reason gets the name of its code.
std::string reason_of(const Status& status);

std::string message_of(const Status& status);

// The same error with "place: " before its message.
Status located(std::string_view place, const Status& status);

// Whether the same request may succeed if it is sent again.
bool is_transient(const Status& status);

// A kind of error. Calling it makes one: `reason::kGameOver("the game ended by {}", how)`.
struct Reason {
  StatusCode code;
  std::string_view name;

  template <class... Args>
  Status operator()(fmt::format_string<Args...> format, Args&&... args) const {
    return make_error(code, name, fmt::format(format, std::forward<Args>(args)...));
  }
  bool is(const Status& status) const { return status.code() == code && reason_of(status) == name; }
};

}  // namespace arbiter

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarations and keywords.
#define ARBITER_JOIN_TOKENS(a, b) a##b
#define ARBITER_UNIQUE(line) ARBITER_JOIN_TOKENS(tried_, line)
#define ARBITER_TRY(leave, name, target, ...) \
  auto name = (__VA_ARGS__);                  \
  if (!name.ok()) leave name.status();        \
  target = *std::move(name)
#define ARBITER_TRY_OK(leave, ...)           \
  do {                                       \
    ::absl::Status tried_ok = (__VA_ARGS__); \
    if (!tried_ok.ok()) leave tried_ok;      \
  } while (false)

// TRY(auto x, f()) takes the value out of a StatusOr, or returns its error. TRY_OK does so for a Status.
// The CO_ forms are for coroutines.
#define TRY(target, ...) ARBITER_TRY(return, ARBITER_UNIQUE(__LINE__), target, __VA_ARGS__)
#define CO_TRY(target, ...) ARBITER_TRY(co_return, ARBITER_UNIQUE(__LINE__), target, __VA_ARGS__)
#define TRY_OK(...) ARBITER_TRY_OK(return, __VA_ARGS__)
#define CO_TRY_OK(...) ARBITER_TRY_OK(co_return, __VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)
