// Short ways to look at a Status or a StatusOr in a test.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "libs/base/status.h"

namespace arbiter::test {

// "OK", or the error's reason.
inline std::string outcome(const Status& status) { return status.ok() ? "OK" : reason_of(status); }

template <class T>
std::string outcome(const StatusOr<T>& result) {
  return outcome(result.status());
}

// An error fails the test there and then.
inline void must(const Status& status) {
  if (!status.ok()) throw std::runtime_error(reason_of(status) + ": " + message_of(status));
}

template <class T>
T must(StatusOr<T> result) {
  must(result.status());
  return *std::move(result);
}

}  // namespace arbiter::test
