#include "libs/base/time.h"

#include <absl/time/time.h>

namespace arbiter {

std::string rfc3339(Instant instant) {
  return absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", absl::FromUnixMillis(unix_millis(instant)),
                          absl::UTCTimeZone());
}

}  // namespace arbiter
