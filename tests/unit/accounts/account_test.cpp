#include "services/accounts/account.h"

#include <gtest/gtest.h>

#include "tests/support/fakes.h"
#include "tests/support/outcome.h"

namespace arbiter::accounts {
namespace {

using namespace std::chrono_literals;
using test::kNoon;
using test::outcome;

std::string verdict(std::string_view username, const Settings& settings = {}) {
  return outcome(check_username(username, settings));
}

TEST(Username, HasThreeToTwentyCharacters) {
  EXPECT_EQ(verdict("ab"), "BAD_USERNAME");
  EXPECT_EQ(verdict("abc"), "OK");
  EXPECT_EQ(verdict(std::string(20, 'a')), "OK");
  EXPECT_EQ(verdict(std::string(21, 'a')), "BAD_USERNAME");
}

TEST(Username, TakesItsLengthsFromTheSettings) {
  const Settings settings{.shortest_username = 2, .longest_username = 10};
  EXPECT_EQ(verdict("ab", settings), "OK");
  EXPECT_EQ(verdict(std::string(11, 'a'), settings), "BAD_USERNAME");
}

TEST(Username, HoldsOnlyAsciiLettersDigitsUnderscoresAndDashes) {
  EXPECT_EQ(verdict("Az09_-"), "OK");
  for (const char* bad : {"a b c", "id:123", "a.b", "abc\n", "Réti"}) EXPECT_EQ(verdict(bad), "BAD_USERNAME");
}

TEST(Username, CannotPassForAGuestsInAnyLetterCase) {
  EXPECT_EQ(verdict("guest-1"), "BAD_USERNAME");
  EXPECT_EQ(verdict("GUEST-1"), "BAD_USERNAME");
  EXPECT_EQ(verdict("guest_1"), "OK");
}

TEST(Password, HasEightTo256Bytes) {
  EXPECT_EQ(outcome(check_password(std::string(7, 'x'))), "BAD_PASSWORD");
  EXPECT_EQ(outcome(check_password(std::string(8, 'x'))), "OK");
  EXPECT_EQ(outcome(check_password(std::string(256, 'x'))), "OK");
  EXPECT_EQ(outcome(check_password(std::string(257, 'x'))), "BAD_PASSWORD");
}

TEST(UserId, IsOneTo128VisibleCharacters) {
  EXPECT_EQ(outcome(check_user_id("auth0|a@b.example")), "OK");
  EXPECT_EQ(outcome(check_user_id(std::string(128, 'x'))), "OK");
  EXPECT_EQ(outcome(check_user_id(std::string(129, 'x'))), "BAD_REQUEST");
  EXPECT_EQ(outcome(check_user_id("")), "BAD_REQUEST");
  EXPECT_EQ(outcome(check_user_id("a b")), "BAD_REQUEST");
}

TEST(Token, LastsADayButAGuestsLastsAYear) {
  EXPECT_EQ(token_expiry({.password_hash = "hash"}, kNoon, {}), kNoon + 24h);
  EXPECT_EQ(token_expiry({.user_id = "7"}, kNoon, {}), kNoon + 24h);
  EXPECT_EQ(token_expiry({}, kNoon, {}), kNoon + std::chrono::days(365));
}

}  // namespace
}  // namespace arbiter::accounts
