#include "libs/service/reference_time.h"

#include <algorithm>

namespace arbiter {

using async::Steady;

ReferenceTime::ReferenceTime()
    : offset_(std::chrono::system_clock::now().time_since_epoch() - Steady::now().time_since_epoch()) {}

Instant ReferenceTime::at(Steady::time_point moment) const {
  return Instant(std::chrono::floor<Millis>(moment.time_since_epoch() + offset_));
}

void ReferenceTime::correct(Instant reading, Steady::time_point asked, Steady::time_point answered) {
  const Steady::duration least = reading.time_since_epoch() - answered.time_since_epoch();
  const Steady::duration most = reading.time_since_epoch() + Millis(1) - asked.time_since_epoch();
  offset_ = std::clamp(offset_, least, most);
}

}  // namespace arbiter
