#include "libs/config/table.h"

#include <gtest/gtest.h>

#include "tests/support/outcome.h"

namespace arbiter::config {
namespace {

using namespace std::chrono_literals;
using test::must;
using test::outcome;

TEST(Duration, IsReadInEachUnit) {
  EXPECT_EQ(must(parse_duration("250ms")), 250ms);
  EXPECT_EQ(must(parse_duration("1.5 S")), 1500ms);
  EXPECT_EQ(must(parse_duration("7d")), 168h);
  EXPECT_EQ(must(parse_duration("0")), 0ms);
}

TEST(Duration, WithNoUnitIsRefusedRatherThanGuessed) {
  for (const char* bad : {"30", "-1s", "s", "1 week", ""})
    EXPECT_EQ(outcome(parse_duration(bad)), "BAD_REQUEST") << bad;
}

TEST(Duration, IsWrittenInTheLargestWholeUnit) {
  EXPECT_EQ(duration_text(120s), "2m");
  EXPECT_EQ(duration_text(1500ms), "1500ms");
}

}  // namespace
}  // namespace arbiter::config
