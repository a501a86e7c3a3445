// The pools, and how tickets wait in them.
#pragma once

#include <vector>

#include "libs/base/terms.h"
#include "libs/config/table.h"
#include "services/pairing/admission.h"
#include "services/pairing/ticket.h"

namespace arbiter::pairing {

struct Settings {
  Settings();

  std::vector<Terms> pools;
  StakeLevels stake_levels;
  QueueRules queue;

  void declare(config::Table& table);

  // Refuses settings that contradict one another.
  Status check() const;
};

}  // namespace arbiter::pairing
