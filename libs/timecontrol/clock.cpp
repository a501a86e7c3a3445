#include "libs/timecontrol/clock.h"

#include <algorithm>

namespace arbiter::timecontrol {

Clock wind(TimeControl control, Instant now) { return {{{control.base, control.base}}, std::nullopt, now}; }

Clock read(Clock clock, Instant now) {
  if (now <= clock.since) return clock;
  if (clock.running) {
    Millis& left = clock.left[*clock.running];
    left = std::max(Millis(0), left - (now - clock.since));
  }
  clock.since = now;
  return clock;
}

std::optional<Instant> flag_time(const Clock& clock) {
  if (!clock.running) return std::nullopt;
  return clock.since + clock.left[*clock.running];
}

Clock stop(const Clock& clock, Instant now) {
  Clock stopped = read(clock, now);
  stopped.running.reset();
  return stopped;
}

Clock start(Clock clock, Colour colour, Instant now) {
  clock.running = colour;
  clock.since = now;
  return clock;
}

Clock credit(Clock clock, Colour colour, Millis time) {
  clock.left[colour] += time;
  return clock;
}

}  // namespace arbiter::timecontrol
