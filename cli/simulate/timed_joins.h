// Couples with equal ratings who join in the same millisecond, hoping to meet. Each try runs on a copy of the
// real queue that gets the same later joins, so it disturbs neither the players nor any other try.
#pragma once

#include <array>
#include <list>
#include <vector>

#include "cli/simulate/figures.h"
#include "cli/simulate/scenario.h"
#include "cli/simulate/waiting_room.h"
#include "services/pairing/parting.h"

namespace arbiter::simulate {

// The tries in one pool. There is a couple for each rank and each band of the day, who try all through that
// band, every day.
class TimedJoins {
 public:
  // Longer than anyone's patience, so a couple's tries never overlap.
  static constexpr Millis kEvery = std::chrono::minutes(5);

  // `scenario` must outlive this.
  TimedJoins(const Scenario& scenario, std::size_t pool);

  // The ratings that the pool's players have now.
  void rank_among(std::vector<double> ratings);

  // Each couple of the hour tries twice over: with the bars that they have earned, and as if they had none.
  void begin(const WaitingRoom& room, Instant now);

  // Somebody has joined the real queue.
  void entered(const pairing::Standing& standing, Instant gives_up, Instant now);

  // Plays out the tries still open.
  const std::array<TimedJoinFigures, kRanks.size()>& finish();

 private:
  struct Try {
    WaitingRoom room;
    std::size_t rank;
    std::size_t band;
    bool capped;
  };

  void run_until(Instant now);
  bool run_round(Try& attempt);
  void met(const Try& attempt, std::array<pairing::Standing, 2> standings, Instant now);

  const Scenario& scenario_;
  std::size_t pool_;
  Chance chance_;
  std::array<std::array<pairing::Couple, kBands>, kRanks.size()> couples_;
  std::array<TimedJoinFigures, kRanks.size()> figures_;
  std::list<Try> open_;
};

}  // namespace arbiter::simulate
