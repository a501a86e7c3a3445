#include <gtest/gtest.h>

#include "services/pairing/settings.h"
#include "tests/support/outcome.h"

namespace arbiter::pairing {
namespace {

std::string verdict(const Applicant& applicant, std::int64_t stake) {
  return test::outcome(admit(applicant, {stake}, Settings().stake_levels));
}

TEST(Admission, ToAFreePoolNeedsNothing) { EXPECT_EQ(verdict({}, 0), "OK"); }

TEST(Admission, ToAStakedPoolNeedsAVerifiedAccountThatCoversTheStake) {
  EXPECT_EQ(verdict({.verified = false, .balance = {100}}, 100), "NOT_VERIFIED");
  EXPECT_EQ(verdict({.verified = true, .balance = {99}}, 100), "NOT_ENOUGH_CREDITS");
  EXPECT_EQ(verdict({.verified = true, .balance = {100}}, 100), "OK");
}

TEST(Admission, ToHigherStakesNeedsHigherLevels) {
  for (const auto& [stake, level] : {std::pair(500, 2), {2500, 4}}) {
    EXPECT_EQ(verdict({.verified = true, .level = level - 1, .balance = {stake}}, stake), "LEVEL_TOO_LOW");
    EXPECT_EQ(verdict({.verified = true, .level = level, .balance = {stake}}, stake), "OK");
  }
}

TEST(Admission, IsRefusedToASuspendedPlayer) { EXPECT_EQ(verdict({.suspended = true}, 0), "SUSPENDED"); }

}  // namespace
}  // namespace arbiter::pairing
