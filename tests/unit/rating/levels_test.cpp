#include "services/rating/levels.h"

#include <gtest/gtest.h>

#include "tests/support/outcome.h"

namespace arbiter::rating {
namespace {

TEST(Level, RisesAtEachThresholdOfRatedGames) {
  int level = 1;
  for (const std::int64_t games : {10, 25, 50, 100, 250}) {
    EXPECT_EQ(Levels().level_at(games - 1), level);
    EXPECT_EQ(Levels().level_at(games), ++level);
  }
}

TEST(Level, FollowsItsSetting) {
  const Levels levels = test::must(Levels::parse("1, 3"));
  EXPECT_EQ(levels.text(), "1,3");
  EXPECT_EQ(levels.level_at(0), 1);
  EXPECT_EQ(levels.level_at(2), 2);
  EXPECT_EQ(levels.level_at(1000), 3);
}

TEST(Level, ThresholdsMustBeNumbersThatRise) {
  for (const char* text : {"", "0", "10,", "ten", "-1", "1.5", "25,10", "99999999999999999999"})
    EXPECT_EQ(test::outcome(Levels::parse(text)), "BAD_REQUEST") << text;
  EXPECT_EQ(message_of(Levels::parse("10,10").status()), "the numbers must rise, and 10 comes after 10");
}

}  // namespace
}  // namespace arbiter::rating
