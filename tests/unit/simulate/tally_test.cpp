#include "cli/simulate/tally.h"

#include <gtest/gtest.h>

#include <cmath>

namespace arbiter::simulate {
namespace {

TEST(Quantiles, AreByNearestRank) {
  std::vector<float> values;
  for (int value = 200; value > 0; --value) values.push_back(static_cast<float>(value));
  const Quantiles found = quantiles_of(values);
  EXPECT_EQ(found.median, 100);
  EXPECT_EQ(found.p90, 180);
  EXPECT_EQ(found.p99, 198);
  EXPECT_EQ(found.most, 200);
  EXPECT_TRUE(std::isnan(quantiles_of({}).median));
}

TEST(Accuracy, MatchesAWorkedExample) {
  const Accuracy found = accuracy_of(std::vector<Rated>{{2, 1}, {4, 2}, {3, 3}});
  EXPECT_DOUBLE_EQ(found.correlation, 0.5);
  EXPECT_DOUBLE_EQ(found.error, std::sqrt(5.0 / 3));
  EXPECT_DOUBLE_EQ(found.bias, 1);
}

TEST(Whites, ShowADrawThatFavoursOnePlayer) {
  Tally tally(2);
  for (int game = 0; game < 25; ++game) {
    tally.ended({.players = {0, 1},
                 .tickets = {{{.joined = kOpening}, {.joined = kOpening}}},
                 .paired = kOpening,
                 .white_score = 1},
                {900, 1100});
  }
  const Whites whites = tally.figures({}).whites;
  EXPECT_EQ(whites.longer_wait, 1);
  EXPECT_EQ(whites.stronger, 0);
  EXPECT_DOUBLE_EQ(whites.spread, 0.5);
  EXPECT_DOUBLE_EQ(whites.fair_spread, 0.1);
}

}  // namespace
}  // namespace arbiter::simulate
