// A chess clock as a value. Time is always an argument.
#pragma once

#include <optional>

#include "libs/base/colour.h"
#include "libs/base/terms.h"
#include "libs/base/time.h"

namespace arbiter::timecontrol {

struct Clock {
  ByColour<Millis> left;  // as of `since`
  std::optional<Colour> running;
  Instant since;
  bool operator==(const Clock&) const = default;
};

// Both sides full, and neither running.
Clock wind(TimeControl control, Instant now);

// The same clock as of `now`. Time used is never negative, and no side goes below zero.
Clock read(Clock clock, Instant now);

// When the running side has no time left.
std::optional<Instant> flag_time(const Clock& clock);

Clock stop(const Clock& clock, Instant now);

// Only for a stopped clock.
Clock start(Clock clock, Colour colour, Instant now);

Clock credit(Clock clock, Colour colour, Millis time);

}  // namespace arbiter::timecontrol
