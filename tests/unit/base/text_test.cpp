#include "libs/base/text.h"

#include <gtest/gtest.h>

#include "libs/base/bytes.h"
#include "libs/base/terms.h"
#include "tests/support/outcome.h"

namespace arbiter {
namespace {

using test::must;
using test::outcome;

TEST(Text, AnExcerptIsShortAndHoldsNoControlCharacter) {
  EXPECT_EQ(excerpt("a\n\x1b[0m"), R"("a\x0a\x1b[0m")");
  EXPECT_EQ(excerpt("abcdef", 3), R"("abc...")");
}

TEST(Text, AJsonStringEscapesWhatWouldEndIt) {
  EXPECT_EQ(json_string("a\"b\\c\n"), R"("a\"b\\c\u000a")");
  EXPECT_EQ(json_string("caf\xC3\xA9 \xE2\x99\x9E"), "\"caf\xC3\xA9 \xE2\x99\x9E\"");
}

TEST(Text, AJsonStringReplacesBytesThatAreNotUtf8) {
  EXPECT_EQ(json_string("\xE9!"), R"("\ufffd!")");
  EXPECT_EQ(json_string("\xED\xA0\x80"), R"("\ufffd\ufffd\ufffd")");
  EXPECT_EQ(json_string("\xC0\xAF"), R"("\ufffd\ufffd")");
}

TEST(Hex, OnlyLowerCaseOfTheRightLengthIsRead) {
  EXPECT_EQ(Bytes<2>::from_hex("0aff")->hex(), "0aff");
  for (const char* bad : {"0AFF", "0af", "0aff00", "0a f", ""}) EXPECT_FALSE(Bytes<2>::from_hex(bad)) << bad;
}

TEST(Terms, AreWrittenInOneWayHoweverTheyWereTyped) {
  EXPECT_EQ(must(Terms::parse(" Standard  180 + 2 100")).text(), "standard 180+2 100");
}

TEST(Terms, ThatAreIncompleteOrPastALimitAreRefused) {
  for (const char* bad :
       {"", "standard 180+2", "standard 3m+2 0", "standard 180+2 -1", "standard 86401+0 0"}) {
    EXPECT_EQ(outcome(Terms::parse(bad)), "BAD_REQUEST") << bad;
  }
}

}  // namespace
}  // namespace arbiter
