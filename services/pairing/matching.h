// Who plays whom, within one pool.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "libs/base/random.h"
#include "services/pairing/standing.h"

namespace arbiter::pairing {

// How often a pool is matched.
inline constexpr Millis kPairEvery{50};

// How far an opponent's rating may be from the ticket's.
int range_of(const Ticket& ticket, Instant now, const QueueRules& rules);

// Indexes into the standings given to match(). The first has waited longer.
struct Pair {
  std::size_t first;
  std::size_t second;
};

// Serves the ready tickets, longest wait first. Each meets one of the three nearest in rating that fit it and
// are not barred.
std::vector<Pair> match(std::span<const Standing> standings, Instant now, const QueueRules& rules,
                        Random& random);

}  // namespace arbiter::pairing
