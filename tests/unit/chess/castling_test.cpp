#include <gtest/gtest.h>

#include "tests/unit/chess/playing.h"

namespace arbiter::chess {
namespace {

constexpr std::string_view kReady = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";

TEST(Castling, TheRookCrossesTheKing) {
  EXPECT_EQ(fen_after(kReady, "O-O O-O-O"), "2kr3r/8/8/8/8/8/8/R4RK1 w - - 2 2");
}

TEST(Castling, ItIsReadInEverySpelling) {
  for (const char* text : {"O-O", "0-0", "o-o", "OO", "O–O", "0 - 0", "O-O+!", "e1g1", "e1h1", "Ke1-g1"}) {
    EXPECT_EQ(reading(kReady, text), "e1g1") << text;
  }
  for (const char* text : {"O-O-O", "0−0−0", "ooo", "e1c1", "E1A1"})
    EXPECT_EQ(reading(kReady, text), "e1c1") << text;
}

TEST(Castling, ARookThatGoesFromE1ToG1IsNotCastling) {
  EXPECT_EQ(fen_after("k7/8/8/8/8/8/1K6/4R3 w - -", "e1g1"), "k7/8/8/8/8/8/1K6/6R1 b - - 1 1");
}

TEST(Castling, AKingMoveInSanIsNeverCastling) {
  EXPECT_EQ(reading(kReady, "Kg1"),
            "ILLEGAL_MOVE: Kg1 is not legal: the king on e1 can go to d1, f1, d2, e2 or f2, or castle with "
            "O-O-O or O-O");
}

TEST(Castling, ARightGoesWhenItsKingOrRookMovesOrIsCaptured) {
  EXPECT_EQ(fen_after(kReady, "Ke2"), "r3k2r/8/8/8/8/8/4K3/R6R b kq - 1 1");
  EXPECT_EQ(fen_after(kReady, "Rxa8+"), "R3k2r/8/8/8/8/8/8/4K2R b Kk - 0 1");
  EXPECT_EQ(reading("4k3/8/8/8/8/8/8/R3K2R w Q -", "e1g1"),
            "ILLEGAL_MOVE: e1g1 is not legal: White has lost the right to castle kingside");
}

TEST(Castling, TheSquaresBetweenKingAndRookAreEmpty) {
  EXPECT_EQ(reading("4k3/8/8/8/8/8/8/RN2K3 w Q -", "O-O-O"),
            "ILLEGAL_MOVE: O-O-O is not legal: b1 must be empty for castling");
}

TEST(Castling, TheKingDoesNotLeavePassOrEnterCheck) {
  EXPECT_EQ(reading("k3r3/8/8/8/8/8/8/4K2R w K -", "O-O"),
            "ILLEGAL_MOVE: O-O is not legal: a king may not castle out of check");
  EXPECT_EQ(reading("k4r2/8/8/8/8/8/8/4K2R w K -", "O-O"),
            "ILLEGAL_MOVE: O-O is not legal: the king would pass f1, which the rook on f8 attacks");
  EXPECT_EQ(reading("k5r1/8/8/8/8/8/8/4K2R w K -", "O-O"),
            "ILLEGAL_MOVE: O-O is not legal: the king would land on g1, which the rook on g8 attacks");
}

TEST(Castling, TheRookMayLeaveAndPassAttackedSquares) {
  EXPECT_EQ(reading("rr5k/8/8/8/8/8/8/R3K3 w Q -", "O-O-O"), "e1c1");
}

}  // namespace
}  // namespace arbiter::chess
