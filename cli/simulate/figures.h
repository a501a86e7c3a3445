// What a simulation measured. A figure with nothing to measure is NaN.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cli/simulate/model.h"

namespace arbiter::simulate {

struct Quantiles {
  double median = 0;
  double p90 = 0;
  double p99 = 0;
  double most = 0;
};

struct Waits {
  std::int64_t tickets = 0;
  Quantiles seconds;   // of the tickets that were paired
  double gave_up = 0;  // a share of all
};

// Ratings at stake 0, against true strength.
struct Accuracy {
  int games = 0;  // that each player had played; 0 for the end of the run
  std::int64_t players = 0;
  double correlation = 0;
  double error = 0;  // root mean square
  double bias = 0;   // the mean of rating less strength
};

struct Whites {
  // The share of games in which that one of the two had White.
  double longer_wait = 0;
  double stronger = 0;
  // Over the players with enough games: their mean share of Whites, and its root mean square distance from a
  // half, beside what a fair coin would give in the same numbers of games.
  int least_games = 0;
  std::int64_t players = 0;
  double mean = 0;
  double spread = 0;
  double fair_spread = 0;
};

// Where two players who time their joins stand among the pool's ratings.
struct Rank {
  std::string_view name;
  double quantile = 0;
};

inline constexpr std::array kRanks{Rank{"typical", 0.5}, Rank{"strong", 0.95}, Rank{"extreme", 0.999}};

struct Meetings {
  std::int64_t tries = 0;
  std::int64_t without_cap = 0;
  std::int64_t with_cap = 0;
};

struct TimedJoinFigures {
  std::size_t pool = 0;
  Rank rank;
  double rating = 0;  // at the last try
  std::array<Meetings, kBands> by_band;
};

struct Figures {
  int players = 0;
  int days = 0;
  int seed = 0;
  std::int64_t games = 0;
  std::int64_t draws = 0;
  std::int64_t aborts = 0;
  std::int64_t cooldowns = 0;

  Waits waits;
  std::array<Waits, kPools> waits_by_pool;
  std::array<Waits, kBands> waits_by_band;
  Quantiles rating_gap;
  Quantiles strength_gap;
  std::vector<Accuracy> accuracy_by_games;
  Accuracy accuracy;
  Whites whites;
  std::vector<TimedJoinFigures> timed_joins;
};

inline double share(std::int64_t part, std::int64_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

// As in "03-06".
inline std::string band_name(std::size_t band) {
  const auto hours = static_cast<std::size_t>(kBandLength.count());
  return fmt::format("{:02}-{:02}", band * hours, (band + 1) * hours);
}

}  // namespace arbiter::simulate
