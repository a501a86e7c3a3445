// One pool's queue in virtual time. It runs the real matching, but only those rounds that can pair somebody.
#pragma once

#include <array>
#include <set>
#include <vector>

#include "services/pairing/matching.h"

namespace arbiter::simulate {

inline constexpr Millis kRound = pairing::kPairEvery;

class WaitingRoom {
 public:
  struct Departures {
    std::vector<std::array<pairing::Standing, 2>> pairs;  // the first has waited longer
    std::vector<pairing::Standing> gave_up;               // still with their tickets
  };

  // `rules` must outlive the room.
  explicit WaitingRoom(const pairing::QueueRules& rules) : rules_(&rules) {}

  // `standing` has just joined, and is not ready before the last round that was run. It takes the place of
  // any ticket that the player has here.
  void enter(pairing::Standing standing, Instant gives_up);

  // Instant::max() if nobody is waiting.
  Instant next_round() const;

  // Runs the round at next_round().
  Departures run_round(Random& random);

 private:
  Instant first_chance(const pairing::Standing& a, const pairing::Standing& b, Instant until) const;

  const pairing::QueueRules* rules_;
  std::vector<pairing::Standing> standings_;
  std::vector<Instant> gives_up_;  // for each standing
  std::set<Instant> chances_;      // the rounds in which some two tickets first fit
};

}  // namespace arbiter::simulate
