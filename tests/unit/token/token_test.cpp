#include "libs/token/token.h"

#include <gtest/gtest.h>

#include "tests/support/fakes.h"
#include "tests/support/outcome.h"

namespace arbiter::token {
namespace {

using test::outcome;

TEST(Token, NamesItsPlayerUnderItsOwnKeyOnly) {
  test::SeededRandom random;
  const Bytes32 key = random.bytes<32>();
  const std::string token = issue(key, {PlayerId("abc"), test::kNoon});
  const Claims claims = test::must(check(key, token));
  EXPECT_EQ(claims.player, PlayerId("abc"));
  EXPECT_EQ(claims.expires, test::kNoon);
  EXPECT_EQ(outcome(check(random.bytes<32>(), token)), "BAD_TOKEN");
}

TEST(Token, ChangedOrCutAnywhereIsRefused) {
  const std::string token = issue({}, {PlayerId("abc"), test::kNoon});
  for (std::size_t i = 0; i < token.size(); ++i) {
    std::string changed = token;
    changed[i] = changed[i] == '1' ? '2' : '1';
    EXPECT_EQ(outcome(check({}, changed)), "BAD_TOKEN") << changed;
    EXPECT_EQ(outcome(check({}, token.substr(0, i))), "BAD_TOKEN") << i;
  }
}

}  // namespace
}  // namespace arbiter::token
