#include "libs/chess/pgn_reader.h"

#include <gtest/gtest.h>

#include <string>

namespace arbiter::chess {
namespace {

// Each game's moves and result, or the line of its fault, with a bar between games.
std::string outline(std::string_view text) {
  std::string games;
  for (const PgnGame& game : read_pgn(text)) {
    if (!games.empty()) games += " | ";
    for (const PgnWord& move : game.moves) games += move.text + " ";
    games += game.fault ? "fault on " + std::to_string(game.fault->line) : game.result;
  }
  return games;
}

std::string first_value(std::string_view text) { return read_pgn(text).at(0).tags.at(0).value; }

TEST(PgnReader, MoveNumbersMayBeTightLooseOrMissing) {
  for (const char* text : {"1.d4 d5 2.c4", "1 d4 1... d5 2 c4", "1. d4 1. ... d5 2.\u00a0c4", "d4 d5 c4",
                           "1. d4, 1…d5, 2. c4"}) {
    EXPECT_EQ(outline(text), "d4 d5 c4 *") << text;
  }
}

TEST(PgnReader, CommentsAndAnnotationsArePassedOver) {
  EXPECT_EQ(outline("1. d4$1 {a ( b ; c} d5 ; e5 {\n% c5\n2. c4 !? += ± [#] e6 N *"), "d4 d5 c4 e6 *");
}

TEST(PgnReader, OnlyTheMainLineIsKept) {
  EXPECT_EQ(outline("1. d4 (1. e4 e5 (1... c5 {)} 1-0)) d5 0-1"), "d4 d5 0-1");
}

TEST(PgnReader, VariationsMayNestToAnyDepth) {
  EXPECT_EQ(outline("1. d4 " + std::string(100'000, '(') + std::string(100'000, ')') + " d5"), "d4 d5 *");
}

TEST(PgnReader, APromotionInParenthesesIsNoVariation) { EXPECT_EQ(outline("9. e8(Q) Kh7"), "e8(Q) Kh7 *"); }

TEST(PgnReader, ANullMoveIsNotMistakenForAnAnnotation) { EXPECT_EQ(outline("1. d4 -- 2. c4"), "d4 -- c4 *"); }

TEST(PgnReader, AResultIsReadInEverySpelling) {
  EXPECT_EQ(outline("1. d4 ½–½\n1. c4 1/2\n1. b4 1 - 0\n1. a4 0:1"),
            "d4 1/2-1/2 | c4 1/2-1/2 | b4 1-0 | a4 0-1");
}

TEST(PgnReader, TheResultTagStandsInForAMissingResult) {
  EXPECT_EQ(outline("[result \"0-1\"]\n1. d4"), "d4 0-1");
}

TEST(PgnReader, AGameWithNoResultEndsWhereTheNextBegins) {
  EXPECT_EQ(outline("1. d4 d5\n[Event \"B\"]\n1. c4 c5\n\n1. b4"), "d4 d5 * | c4 c5 * | b4 *");
  EXPECT_EQ(outline("1. d4\n\n1. c4"), "d4 * | c4 *");
  EXPECT_EQ(outline("[Event \"A\"]\n\n[Event \"B\"]\n1. c4"), "* | c4 *");
}

TEST(PgnReader, BlacksFirstMoveDoesNotStartAGame) {
  EXPECT_EQ(outline("1. d4 {Solid.}\n\n1... d5 2. c4"), "d4 d5 c4 *");
}

TEST(PgnReader, ProseAroundGamesIsPassedOver) {
  EXPECT_EQ(outline("Club night (round 1)\n1. Openings\ne4 is popular\n\n[Event \"A\"]\n1. d4 1-0 Well "
                    "played\n-----\nGame 2: 1. c4 c5 *\nThe end"),
            "d4 1-0 | c4 c5 *");
}

TEST(PgnReader, AGameWithNoTagsIsNotLostToAMisspeltFirstMove) {
  EXPECT_EQ(outline("1. d9 d5 2. c4 *"), "d9 d5 c4 *");
  EXPECT_EQ(outline("1. d9 *\n\n1. c4 *"), "d9 * | c4 *");
}

TEST(PgnReader, TextBetweenTagsDoesNotSplitAGame) {
  EXPECT_EQ(outline("[Event \"A\"] (round 2)\n[Site \"B\"]\n\n1. d4 *"), "d4 *");
  EXPECT_EQ(outline("[Event \"Club\nnight\"]\n[Site \"B\"]\n\n1. d4 *"), "fault on 1");
}

TEST(PgnReader, TagValuesAreUnescaped) {
  EXPECT_EQ(first_value(R"([White "a \"b\"] \\ [c]"])"), R"(a "b"] \ [c])");
}

TEST(PgnReader, SloppyQuotingOfTagsIsForgiven) {
  EXPECT_EQ(first_value(R"([White "Jo "Rook" Li"])"), R"(Jo "Rook" Li)");
  EXPECT_EQ(first_value(R"([Site "C:\"])"), R"(C:\)");
  EXPECT_EQ(first_value("[ White\u00a0“Jo” ]"), "Jo");
  EXPECT_EQ(first_value("[Round 3]"), "3");
}

TEST(PgnReader, ClocksBelongToTheMoveBeforeThem) {
  const auto moves = read_pgn(
                         "1. d4 $1 {good} { [%eval 0.1] [%clk 1:02:03.5] } d5 (1... e5 {[%clk 0:00:09]}) 2. "
                         "c4 {[%clk soon]}")
                         .at(0)
                         .moves;
  ASSERT_EQ(moves.size(), 3);
  EXPECT_EQ(moves[0].clock, Millis(3'723'500));
  EXPECT_FALSE(moves[1].clock);
  EXPECT_FALSE(moves[2].clock);
}

TEST(PgnReader, AnUnclosedCommentSwallowsNoLaterGame) {
  EXPECT_EQ(outline("1. d4\n{oops\n[Event \"B\"]\n1. c4 {fine} c5 *"), "d4 fault on 2 | c4 c5 *");
  EXPECT_EQ(outline("1. d4 {oops\n \n1. c4 *"), "d4 fault on 1 | c4 *");
  EXPECT_EQ(outline("1. d4 {oops 1-0\n1. c4 {fine} c5 *"), "d4 fault on 1 | c4 c5 *");
}

TEST(PgnReader, AClosedCommentMayQuoteAGame) {
  EXPECT_EQ(outline("1. d4 {as in\n[Event \"B\"]\n\n1. c4 *} d5 *"), "d4 d5 *");
}

TEST(PgnReader, AnUnclosedVariationSwallowsNoLaterGame) {
  EXPECT_EQ(outline("1. d4\n(1. e4 *\n[Event \"B\"]\n1. c4 *"), "d4 fault on 2 | c4 *");
  EXPECT_EQ(outline("1. d4 (1. e4 *\n1. c4 *"), "d4 fault on 1 | c4 *");
}

TEST(PgnReader, ABrokenTagOrStrayParenthesisSpoilsOnlyItsGame) {
  EXPECT_EQ(outline("[Event \"A\n[Site \"B\"]\n1. d4 *\n1. c4 ) c5 *\n1. b4 *"),
            "fault on 1 | c4 fault on 4 | b4 *");
}

}  // namespace
}  // namespace arbiter::chess
