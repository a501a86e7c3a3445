#include "libs/chess/pgn_writer.h"

#include <gtest/gtest.h>

namespace arbiter::chess {
namespace {

std::string movetext(const std::string& pgn) { return pgn.substr(pgn.find("\n\n") + 2); }

TEST(PgnWriter, TheSevenTagRosterComesFirst) {
  EXPECT_EQ(
      write_pgn({{"ECO", "A40"}, {"black", "Bo"}, {"Result", "0-1"}}, {{"d4"}, {"e6"}, {"c4"}}, "1-0"),
      "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"?\"]\n[Black \"Bo\"]\n"
      "[Result \"1-0\"]\n[ECO \"A40\"]\n\n1. d4 e6 2. c4 1-0\n\n");
}

TEST(PgnWriter, AUsersTextStaysInsideItsTag) {
  const std::string pgn = write_pgn({{"White", "a\"]\n[FEN \\"}, {"No te\"]", "\xe9"}}, {}, "*");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, R"([White "a\"] [FEN \\"])", pgn);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "[Note \"é\"]", pgn);
}

TEST(PgnWriter, BlacksMoveIsNumberedAgainAfterAClock) {
  EXPECT_EQ(movetext(write_pgn({}, {{"d4", Millis(3'723'999)}, {"d5", Millis(-5)}}, "*")),
            "1. d4 {[%clk 1:02:03]} 1... d5 {[%clk 0:00:00]} *\n\n");
}

TEST(PgnWriter, AFenSetsTheFirstNumberAndBringsSetUp) {
  const std::string pgn = write_pgn({{"FEN", "7k/8/8/8/8/8/8/KR6 b - - 3 40"}}, {{"Kh7"}, {"Rb2"}}, "*");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "[SetUp \"1\"]\n[FEN \"7k/8/8/8/8/8/8/KR6 b - - 3 40\"]", pgn);
  EXPECT_EQ(movetext(pgn), "40... Kh7 41. Rb2 *\n\n");
}

TEST(PgnWriter, LinesStayUnderEightyColumns) {
  const std::string pgn = write_pgn({}, std::vector<PgnMove>(300, {"Nbxd2+", Millis(1'000)}), "1/2-1/2");
  for (std::size_t start = 0; start < pgn.size(); start = pgn.find('\n', start) + 1) {
    EXPECT_LT(pgn.find('\n', start) - start, 80);
  }
}

}  // namespace
}  // namespace arbiter::chess
