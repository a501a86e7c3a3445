#include "libs/service/reference_time.h"

#include <gtest/gtest.h>

#include "tests/support/fakes.h"

namespace arbiter {
namespace {

using namespace std::chrono_literals;
using test::kNoon;

constexpr async::Steady::time_point kAsked(1h);

TEST(ReferenceTime, FollowsTheReferenceHoweverWrongTheHostIs) {
  ReferenceTime time;
  time.correct(kNoon, kAsked, kAsked);
  EXPECT_LE(std::chrono::abs(time.at(kAsked + 5s) - (kNoon + 5s)), 1ms);
}

TEST(ReferenceTime, IsNotMovedByASlowAnswerThatAgreesWithIt) {
  ReferenceTime time;
  time.correct(kNoon, kAsked, kAsked);
  const Instant before = time.at(kAsked + 1min);
  time.correct(kNoon + 11s, kAsked + 10s, kAsked + 14s);
  EXPECT_EQ(time.at(kAsked + 1min), before);
}

}  // namespace
}  // namespace arbiter
