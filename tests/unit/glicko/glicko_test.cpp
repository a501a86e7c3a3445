#include "libs/glicko/glicko.h"

#include <gtest/gtest.h>

#include <array>

namespace arbiter::glicko {
namespace {

// The paper rounds as it goes, and so prints 1464.06.
TEST(Glicko, MatchesTheWorkedExampleInGlickmansPaper) {
  const std::array games{Game{{1400, 30}, 1}, Game{{1550, 100}, 0}, Game{{1700, 300}, 0}};
  const Rating after = rate({1500, 200, 0.06}, games, 0.5);
  EXPECT_NEAR(after.rating, 1464.05, 0.005);
  EXPECT_NEAR(after.deviation, 151.52, 0.005);
  EXPECT_NEAR(after.volatility, 0.05999, 0.00001);
}

TEST(Glicko, AnUpsetRaisesTheVolatility) {
  const std::array games{Game{{2400, 30}, 1}};
  EXPECT_GT(rate({1000, 50, 0.06}, games, 0.5).volatility, 0.06);
}

TEST(Glicko, IdlePeriodsWidenTheDeviationAlone) {
  const Rating after = idle({1500, 50, 0.06}, 1);
  EXPECT_NEAR(after.deviation, 51.075, 0.001);
  EXPECT_EQ(after.rating, 1500);
  EXPECT_NEAR(idle(after, 2).deviation, idle({1500, 50, 0.06}, 3).deviation, 1e-9);
}

}  // namespace
}  // namespace arbiter::glicko
