#include "services/rating/page_token.h"

#include <gtest/gtest.h>

#include "tests/support/outcome.h"

namespace arbiter::rating {
namespace {

using test::outcome;

TEST(PageToken, GivesBackItsPlace) {
  const std::vector<std::int64_t> place{0, -1, INT64_MAX, INT64_MIN};
  EXPECT_EQ(test::must(read_token(write_token("a list", place), "a list", 4)), place);
}

TEST(PageToken, IsRefusedByAnotherList) {
  EXPECT_EQ(outcome(read_token(write_token("a list", {7}), "another", 1)), "BAD_REQUEST");
  EXPECT_EQ(outcome(read_token(write_token("a list", {7}), "a list", 2)), "BAD_REQUEST");
}

TEST(PageToken, IsRefusedIfCutShortExtendedOrChanged) {
  const std::string token = write_token("a list", {7, 8});
  EXPECT_EQ(outcome(read_token(token + "0", "a list", 2)), "BAD_REQUEST");
  for (std::size_t i = 0; i < token.size(); ++i) {
    EXPECT_EQ(outcome(read_token(token.substr(0, i), "a list", 2)), "BAD_REQUEST");
    std::string changed = token;
    changed[i] = token[i] == '1' ? '2' : '1';
    EXPECT_EQ(outcome(read_token(changed, "a list", 2)), "BAD_REQUEST");
  }
}

}  // namespace
}  // namespace arbiter::rating
