#include "services/accounts/passwords.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "libs/async/scope.h"
#include "tests/support/outcome.h"

namespace arbiter::accounts {
namespace {

using test::must;

class Hashing : public testing::Test {
 protected:
  // Notes the outcomes in the order that they come.
  Task<void> check_against(std::string hash) {
    const StatusOr<bool> matched = co_await passwords.matches(hash, "open sesame");
    outcomes.push_back(test::outcome(matched));
  }

  async::Loop loop;
  Passwords passwords{2};
  std::vector<std::string> outcomes;
};

TEST_F(Hashing, AHashIsSaltedArgon2idAndMatchesOnlyItsPassword) {
  const std::string hash = must(loop.run(passwords.hash("open sesame")));
  EXPECT_THAT(hash, testing::StartsWith("$argon2id$"));
  EXPECT_NE(hash, must(loop.run(passwords.hash("open sesame"))));
  EXPECT_TRUE(must(loop.run(passwords.matches(hash, "open sesame"))));
  EXPECT_FALSE(must(loop.run(passwords.matches(hash, "Open sesame"))));
  EXPECT_FALSE(must(loop.run(passwords.matches(hash, std::string_view("open sesame\0!", 13)))));
}

TEST_F(Hashing, NothingMatchesAnEmptyHash) { EXPECT_FALSE(must(loop.run(passwords.matches("", "")))); }

TEST_F(Hashing, AnEmptyHashTakesItsPlaceInTheBacklogAndOneBeyondThatIsRefusedAtOnce) {
  async::Scope together;
  for (int i = 0; i < 3; ++i) together.spawn(check_against(""));
  loop.run(together.join());
  loop.run(check_against(""));
  EXPECT_THAT(outcomes, testing::ElementsAre("OVERLOADED", "OK", "OK", "OK"));
}

}  // namespace
}  // namespace arbiter::accounts
