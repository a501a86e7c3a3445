// Turns what happens in a simulation into figures.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "cli/simulate/encounter.h"
#include "cli/simulate/figures.h"

namespace arbiter::simulate {

struct Rated {
  double rating = 0;
  double strength = 0;
};

// By nearest rank.
Quantiles quantiles_of(std::vector<float> values);
Accuracy accuracy_of(std::span<const Rated> players);

class Tally {
 public:
  explicit Tally(std::size_t players) : colours_(players) {}

  void gave_up(std::size_t pool, const pairing::Ticket& ticket);
  void ended(const Encounter& encounter, std::array<double, 2> strengths);
  void cooled_down() { ++counts_.cooldowns; }
  // A rating at stake 0, after that many games there.
  void rated(std::int64_t games, Rated player);

  // All but the scenario's own numbers and the timed joins.
  Figures figures(std::span<const Rated> at_the_end) const;

 private:
  static constexpr std::array kMilestones{1, 2, 5, 10, 20, 50, 100, 200};

  struct Tickets {
    std::vector<float> seconds;
    std::int64_t gave_up = 0;
  };

  struct Colours {
    int games = 0;
    int whites = 0;
  };

  // Over one pool or all, and one band or all.
  Waits waits(std::optional<std::size_t> pool, std::optional<std::size_t> band) const;
  Whites whites() const;

  Figures counts_;
  std::array<std::array<Tickets, kBands>, kPools> tickets_;
  std::vector<float> rating_gaps_;
  std::vector<float> strength_gaps_;
  std::array<std::vector<Rated>, kMilestones.size()> milestones_;
  std::vector<Colours> colours_;
  std::int64_t longer_wait_whites_ = 0;
  std::int64_t stronger_whites_ = 0;
};

}  // namespace arbiter::simulate
