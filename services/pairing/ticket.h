// A place in the queue, and the numbers that govern it.
#pragma once

#include <chrono>
#include <string>

#include "libs/base/bytes.h"
#include "libs/base/id.h"
#include "libs/base/time.h"

namespace arbiter::pairing {

struct QueueRules {
  Millis least_delay = std::chrono::seconds(2);
  Millis most_delay = std::chrono::seconds(6);
  int first_range = 50;
  int range_step = 5;  // for each whole second waited
  int widest_range = 200;
};

struct Ticket {
  PlayerId player;
  std::string pool;
  Bytes32 commitment;
  double rating = 0;
  Instant joined;
  // Secret, so that two players cannot time their joins to meet.
  Instant ready;
  bool operator==(const Ticket&) const = default;
};

}  // namespace arbiter::pairing
