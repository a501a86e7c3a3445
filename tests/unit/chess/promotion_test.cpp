#include <gtest/gtest.h>

#include "tests/unit/chess/playing.h"

namespace arbiter::chess {
namespace {

constexpr std::string_view kReady = "3r4/4P3/8/k7/8/8/7P/4K3 w - - 0 1";

TEST(Promotion, ItIsReadInEverySpelling) {
  for (const char* text : {"e8=Q", "e8Q", "e8q", "e8(Q)", "e8/Q", "e8=♕", "e7e8q", "E7E8Q", "e7-e8=Q!"}) {
    EXPECT_EQ(reading(kReady, text), "e7e8q") << text;
  }
  EXPECT_EQ(reading(kReady, "exd8b"), "e7d8b");
}

TEST(Promotion, TheChosenPieceReplacesThePawn) {
  EXPECT_EQ(fen_after(kReady, "exd8=N"), "3N4/8/8/k7/8/8/7P/4K3 b - - 0 1");
}

TEST(Promotion, ThePieceIsNeverGuessed) {
  EXPECT_EQ(reading(kReady, "e7e8"), "AMBIGUOUS_MOVE: e7e8 is ambiguous: write e8=Q, e8=R, e8=B or e8=N");
}

TEST(Promotion, APawnDoesNotBecomeAKing) {
  EXPECT_EQ(reading(kReady, "e8=K"),
            "ILLEGAL_MOVE: e8=K is not legal: a pawn may become a queen, a rook, a bishop or a knight");
}

TEST(Promotion, ItHappensOnlyOnTheLastRank) {
  EXPECT_EQ(reading(kReady, "h2h4q"),
            "ILLEGAL_MOVE: h2h4q is not legal: only a pawn that reaches the last rank is promoted");
}

}  // namespace
}  // namespace arbiter::chess
