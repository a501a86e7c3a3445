// Whether a player is there, as a value.
#pragma once

#include "libs/base/time.h"

namespace arbiter::presence {

// A player who has never had a stream has all three at the epoch.
struct Presence {
  // Their last absence that is over.
  Instant left;
  Instant returned;
  // A moment after their last stream ended, or when it lapses unless it is renewed.
  Instant until;

  bool at(Instant now) const { return now < until; }
};

}  // namespace arbiter::presence
