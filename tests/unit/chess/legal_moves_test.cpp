#include "libs/chess/legal_moves.h"

#include <gtest/gtest.h>

#include "tests/unit/chess/playing.h"

namespace arbiter::chess {
namespace {

// The squares that the piece on `from` may go to.
std::string targets(std::string_view fen, std::string_view from) {
  Bitboard reached;
  for (const Move move : legal_moves(position_of(fen))) {
    if (move.from.name() == from) reached |= Bitboard(move.to);
  }
  std::string names;
  for (const Square square : reached) names += (names.empty() ? "" : " ") + square.name();
  return names;
}

TEST(LegalMoves, APinnedPieceStaysOnItsLine) {
  EXPECT_EQ(targets("7k/8/8/8/4r3/8/4Q3/4K3 w - -", "e2"), "e3 e4");
  EXPECT_EQ(targets("7k/8/8/8/1b6/8/3B4/4K3 w - -", "d2"), "c3 b4");
  EXPECT_EQ(targets("7k/8/8/8/1b6/8/3R4/4K3 w - -", "d2"), "");
  EXPECT_EQ(targets("7k/8/8/8/4r3/8/4N3/4K3 w - -", "e2"), "");
}

TEST(LegalMoves, APinnedPawnOnlyAdvancesOnItsFileOrTakesItsPinner) {
  EXPECT_EQ(targets("4r2k/8/8/8/8/3p4/4P3/4K3 w - -", "e2"), "e3 e4");
  EXPECT_EQ(targets("7k/8/8/8/8/2b1p3/3P4/4K3 w - -", "d2"), "c3");
  EXPECT_EQ(targets("7k/8/8/8/8/8/r1P1K3/8 w - -", "c2"), "");
}

TEST(LegalMoves, ACheckIsBlockedOrItsGiverTaken) {
  EXPECT_EQ(targets("7k/8/8/1Q2r3/8/8/8/4K3 w - -", "b5"), "e2 e5");
  EXPECT_EQ(targets("7k/8/8/8/K6r/8/4P3/8 w - -", "e2"), "e4");
}

TEST(LegalMoves, OnlyTheKingAnswersADoubleCheck) {
  EXPECT_EQ(targets("7k/8/8/1Q2r3/8/3n4/8/4K3 w - -", "b5"), "");
}

TEST(LegalMoves, AKingCannotRetreatAlongTheLineOfACheck) {
  EXPECT_EQ(targets("7k/8/8/8/8/8/8/r3K3 w - -", "e1"), "d2 e2 f2");
}

TEST(LegalMoves, AKingTakesOnlyWhatIsUnguarded) {
  EXPECT_EQ(targets("7k/8/8/8/8/2p5/1q6/K7 w - -", "a1"), "");
  EXPECT_EQ(targets("7k/8/8/8/8/8/1q6/K7 w - -", "a1"), "b2");
}

TEST(LegalMoves, APawnNeitherJumpsNorTakesStraightAhead) {
  EXPECT_EQ(targets("7k/8/8/8/8/n7/P7/7K w - -", "a2"), "");
  EXPECT_EQ(targets("7k/8/8/8/n7/8/P7/7K w - -", "a2"), "a3");
}

}  // namespace
}  // namespace arbiter::chess
