// The time that every service reads: the host's steady clock, corrected toward one reference, Redis's clock.
#pragma once

#include "libs/async/loop.h"
#include "libs/base/time.h"

namespace arbiter {

class ReferenceTime final : public TimeSource {
 public:
  // It begins at the host's own time.
  ReferenceTime();

  Instant now() const override { return at(async::Steady::now()); }
  Instant at(async::Steady::time_point moment) const;

  // The reference showed `reading` at some moment between the two. The correction is the least that agrees
  // with that, so a slow answer moves nothing.
  void correct(Instant reading, async::Steady::time_point asked, async::Steady::time_point answered);

 private:
  async::Steady::duration offset_;
};

}  // namespace arbiter
