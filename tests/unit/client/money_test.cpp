#include "libs/client/money.h"

#include <gtest/gtest.h>

#include <limits>

#include "tests/support/outcome.h"

namespace arbiter::client {
namespace {

constexpr const char* kTerms = "standard 180+2 100";

// White sits in the second seat.
std::string verdict(const std::string& result, std::int64_t white, std::int64_t black, std::int64_t rake) {
  api::v1::Receipt receipt;
  receipt.set_terms(kTerms);
  receipt.set_white_seat(1);
  receipt.set_result(result);
  receipt.set_rake(rake);
  receipt.add_seats()->set_payout(black);
  receipt.add_seats()->set_payout(white);
  return test::outcome(check_money(receipt));
}

TEST(MoneyTest, TheWinnerGetsBothStakesLessTheRakeToTheCredit) {
  EXPECT_EQ(verdict("1-0", 190, 0, 10), "OK");
  EXPECT_EQ(verdict("0-1", 0, 200, 0), "OK");
  EXPECT_EQ(verdict("1-0", 189, 0, 10), "money");
  EXPECT_EQ(verdict("1-0", 191, 0, 10), "money");
}

TEST(MoneyTest, TheLoserGetsNothing) {
  EXPECT_EQ(verdict("1-0", 0, 190, 10), "money");
  EXPECT_EQ(verdict("1-0", 190, 1, 10), "money");
}

TEST(MoneyTest, ADrawReturnsEachStakeWithNoRake) {
  EXPECT_EQ(verdict("1/2-1/2", 100, 100, 0), "OK");
  EXPECT_EQ(verdict("1/2-1/2", 95, 95, 10), "money");
  EXPECT_EQ(verdict("1/2-1/2", 101, 99, 0), "money");
}

TEST(MoneyTest, NoAmountMayBeNegativeOrWrapRound) {
  constexpr std::int64_t kMost = std::numeric_limits<std::int64_t>::max();
  EXPECT_EQ(verdict("1-0", 201, 0, -1), "money");
  EXPECT_EQ(verdict("1-0", -1, 0, 201), "money");
  EXPECT_EQ(verdict("1-0", kMost, 0, kMost), "money");
}

TEST(MoneyTest, AGameWithNoResultReturnsEachStakeWhole) {
  api::v1::Settled settled;
  settled.add_payouts(100);
  EXPECT_EQ(test::outcome(check_refund(kTerms, settled)), "money");
  settled.add_payouts(100);
  EXPECT_EQ(test::outcome(check_refund(kTerms, settled)), "OK");
  settled.set_payouts(1, 99);
  EXPECT_EQ(test::outcome(check_refund(kTerms, settled)), "money");
}

}  // namespace
}  // namespace arbiter::client
