// Who may enter a pool.
#pragma once

#include <map>

#include "libs/base/terms.h"

namespace arbiter::pairing {

// From each of these stakes upward, a player needs that level.
using StakeLevels = std::map<Credits, int>;

int level_for(Credits stake, const StakeLevels& levels);

struct Applicant {
  bool suspended = false;
  bool verified = false;
  int level = 1;
  Credits balance;
};

Status admit(const Applicant& applicant, Credits stake, const StakeLevels& levels);

}  // namespace arbiter::pairing
