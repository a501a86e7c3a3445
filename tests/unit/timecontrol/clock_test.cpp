#include "libs/timecontrol/clock.h"

#include <gtest/gtest.h>

#include "tests/support/fakes.h"

namespace arbiter::timecontrol {
namespace {

using namespace std::chrono_literals;
using test::kNoon;

Clock white_running() { return start(wind({180s, 2s}, kNoon), Colour::kWhite, kNoon); }

TEST(Clock, OnlyTheRunningSideLosesTime) {
  const Clock later = read(white_running(), kNoon + 1500ms);
  EXPECT_EQ(later.left[Colour::kWhite], 178'500ms);
  EXPECT_EQ(later.left[Colour::kBlack], 180s);
}

TEST(Clock, TimeUsedIsNeverNegative) {
  EXPECT_EQ(stop(white_running(), kNoon - 1s).left[Colour::kWhite], 180s);
}

TEST(Clock, NeverGoesBelowZero) { EXPECT_EQ(read(white_running(), kNoon + 1h).left[Colour::kWhite], 0s); }

TEST(Clock, ReadingItDoesNotMoveItsFlagTime) {
  EXPECT_EQ(flag_time(read(white_running(), kNoon + 7s)), kNoon + 180s);
}

TEST(Clock, ThatIsStoppedHasNoFlagTime) { EXPECT_FALSE(flag_time(stop(white_running(), kNoon + 1s))); }

}  // namespace
}  // namespace arbiter::timecontrol
