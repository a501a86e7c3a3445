#include <gtest/gtest.h>

#include "libs/base/reasons.h"
#include "libs/variants/variant.h"

namespace arbiter::variants {
namespace {

TEST(Registry, ANameIsFoundInAnyLetterCase) {
  const auto variant = find_variant("StanDard");
  ASSERT_TRUE(variant.ok());
  EXPECT_EQ((*variant)->name(), "standard");
}

TEST(Registry, AnUnknownNameIsAnsweredWithTheKnownOnes) {
  const Status error = find_variant("shogi\n").status();
  EXPECT_TRUE(reason::kUnknownVariant.is(error));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "there is no variant \"shogi \"", message_of(error));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "standard", message_of(error));
}

TEST(Registry, WithoutDiceEveryRollIsOne) { EXPECT_EQ(no_dice().roll(7, 6), 1); }

}  // namespace
}  // namespace arbiter::variants
