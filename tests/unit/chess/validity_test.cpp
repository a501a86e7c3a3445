#include "libs/chess/validity.h"

#include <gtest/gtest.h>

#include "libs/base/reasons.h"
#include "libs/chess/legal_moves.h"
#include "tests/unit/chess/playing.h"

namespace arbiter::chess {
namespace {

void expect_impossible(std::string_view fen, std::string_view cause) {
  const Status error = Position::from_fen(fen).status();
  EXPECT_TRUE(reason::kBadFen.is(error)) << fen;
  EXPECT_PRED_FORMAT2(testing::IsSubstring, std::string(cause), message_of(error));
}

TEST(Validity, EachSideHasOneKing) {
  expect_impossible("8/8/8/8/8/8/8/4K3 w - -", "Black has no king");
  expect_impossible("4k3/8/8/8/8/8/8/K3K3 w - -", "White has kings on a1 and e1");
}

TEST(Validity, TheKingsDoNotTouch) { expect_impossible("8/8/8/8/8/8/4k3/4K3 w - -", "e1 and e2 touch"); }

TEST(Validity, NoPawnStandsOnABackRank) {
  expect_impossible("P3k3/8/8/8/8/8/8/4K3 w - -", "White has a pawn on a8");
  expect_impossible("p3k3/8/8/8/8/8/8/4K3 w - -", "Black has a pawn on a8");
}

TEST(Validity, ASideHasNoMoreForceThanPromotionGives) {
  expect_impossible("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -", "White has 9 pawns");
  expect_impossible("4k3/8/8/8/8/N7/PPPPPPPP/RNBQKBNR w - -", "White has 17 pieces");
  expect_impossible("4k3/8/8/8/8/8/PPPPPPPP/QQ2K3 w - -", "1 must have been promoted");
}

TEST(Validity, TheSideThatJustMovedIsNotInCheck) {
  expect_impossible("4k3/8/8/8/8/8/4R3/4K3 w - -", "Black's king on e8 is in check from e2");
}

TEST(Validity, WhereThatIsToleratedTheKingCannotBeCaptured) {
  const auto position = Position::from_fen("4k3/8/8/8/8/8/4R3/4K3 w - -", WaitingKingInCheck::kTolerated);
  ASSERT_TRUE(position.ok());
  EXPECT_TRUE(read_move(*position, "Re7").ok());
  EXPECT_TRUE(reason::kIllegalMove.is(read_move(*position, "Rxe8").status()));
}

TEST(Validity, EveryCheckComesFromOneMove) {
  expect_impossible("4k3/8/3N1N2/8/8/8/8/4K3 b - -", "from d6 and f6 at once");
  expect_impossible("4k3/8/3N4/7B/8/8/4R3/4K3 b - -", "from e2, h5 and d6 at once");
  expect_impossible("R3k2R/8/8/8/8/8/8/4K3 b - -", "from a8 and h8 at once");
  EXPECT_TRUE(Position::from_fen("4k3/8/3N4/8/8/8/4R3/4K3 b - -").ok());
}

TEST(Validity, ACastlingRightNeedsKingAndRookAtHome) {
  expect_impossible("4k3/8/8/8/8/8/8/R3K3 w K -", "K needs White's king on e1 and rook on h1");
  expect_impossible("r2k4/8/8/8/8/8/8/4K3 w q -", "q needs Black's king on e8 and rook on a8");
}

TEST(Validity, AnEnPassantSquareFollowsADoubleStep) {
  expect_impossible("4k3/8/8/8/4P3/8/8/4K3 w - e3", "must be on rank 6");
  expect_impossible("4k3/8/8/8/8/8/8/4K3 w - d6", "needs a pawn of Black's on d5");
  expect_impossible("4k3/3n4/8/3p4/8/8/8/4K3 w - d6", "d6 and d7 empty");
  expect_impossible("4k3/8/8/3pP3/8/8/8/r3K3 w - d6", "before d7d5, White was in check from a1");
}

TEST(Validity, TheRichestKnownPositionFitsInAMoveList) {
  EXPECT_EQ(legal_moves(position_of("3Q4/1Q4Q1/4Q3/2Q4R/Q4Q2/3Q4/1Q4Rp/1K1BBNNk w - -")).size(), 218);
}

}  // namespace
}  // namespace arbiter::chess
