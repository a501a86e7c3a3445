#include "services/ledger/money.h"

#include <gtest/gtest.h>

#include <limits>

#include "tests/support/outcome.h"

namespace arbiter::ledger {
namespace {

using test::outcome;

TEST(Pot, GoesToTheWinnerLessTheRakeRoundedDown) {
  for (const auto& [stake, rake] : {std::pair(100, 10), {2500, 250}, {19, 1}, {9, 0}, {10, 1}, {0, 0}}) {
    const Payout payout = split_pot({stake}, 500, Seat::kSecond);
    EXPECT_EQ(payout.rake.amount, rake);
    EXPECT_EQ(payout.to[Seat::kSecond].amount, 2 * stake - rake);
    EXPECT_EQ(payout.to[Seat::kFirst].amount, 0);
  }
}

TEST(Pot, WithNoWinnerGoesBackWholeWithNoRake) {
  const Transfer transfer =
      pay_out(GameId("g"), {{PlayerId("a"), PlayerId("b")}}, {100}, split_pot({100}, 500, {}));
  EXPECT_EQ(transfer.entries, (std::map<std::string, std::int64_t>{
                                  {"held:a", -100}, {"held:b", -100}, {"player:a", 100}, {"player:b", 100}}));
}

TEST(Pot, OfTheHighestStakeAndRakeDoesNotOverflow) {
  EXPECT_EQ(split_pot({1'000'000'000'000}, 5000, Seat::kFirst).rake.amount, 1'000'000'000'000);
}

TEST(OperatorsTransfer, NeedsAReferenceAndAnAmountThatFits) {
  EXPECT_EQ(outcome(operators_transfer("ref", "house", kMostCredits, true)), "OK");
  EXPECT_EQ(outcome(operators_transfer("ref", "house", kMostCredits + 1, true)), "AMOUNT_TOO_LARGE");
  EXPECT_EQ(outcome(operators_transfer("ref", "house", 0, true)), "BAD_REQUEST");
  EXPECT_EQ(outcome(operators_transfer("ref", "house", std::numeric_limits<std::int64_t>::min(), false)),
            "BAD_REQUEST");
  EXPECT_EQ(outcome(operators_transfer("", "house", 1, true)), "BAD_REQUEST");
}

}  // namespace
}  // namespace arbiter::ledger
