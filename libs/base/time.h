// The platform's time: instants and spans in whole milliseconds, read from a source that tests replace.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace arbiter {

using Millis = std::chrono::milliseconds;
using Instant = std::chrono::sys_time<Millis>;

constexpr std::int64_t unix_millis(Instant instant) { return instant.time_since_epoch().count(); }
constexpr Instant from_unix_millis(std::int64_t millis) { return Instant(Millis(millis)); }

// As in 2026-01-31T09:05:00.250Z.
std::string rfc3339(Instant instant);

class TimeSource {
 public:
  virtual ~TimeSource() = default;
  virtual Instant now() const = 0;
};

}  // namespace arbiter
