#include <gtest/gtest.h>

#include "tests/unit/chess/playing.h"

namespace arbiter::chess {
namespace {

TEST(Repetition, TheThirdOccurrenceDraws) {
  EXPECT_EQ(end_after(kInitialFen, "Nc3 Nc6 Nb1 Nb8 Nh3 Nh6 Ng1"), "none");
  EXPECT_EQ(end_after(kInitialFen, "Nc3 Nc6 Nb1 Nb8 Nh3 Nh6 Ng1 Ng8"), "repetition");
}

TEST(Repetition, TheSideToMoveMustBeTheSame) {
  EXPECT_EQ(end_after("7k/8/8/8/8/8/8/K1R5 w - -", "Ka2 Kh7 Kb1 Kh8 Ka1 Kh7 Ka2 Kh8 Ka1"), "none");
}

TEST(Repetition, TheCastlingRightsMustBeTheSame) {
  const std::string_view moves = "Rh2 Kd8 Rh1 Ke8 Rh2 Kd8 Rh1 Ke8";
  EXPECT_EQ(end_after("4k3/8/8/8/8/8/8/4K2R w K -", moves), "none");
  EXPECT_EQ(end_after("4k3/8/8/8/8/8/8/4K2R w - -", moves), "repetition");
}

TEST(Repetition, OnlyALegalEnPassantCaptureMakesAPositionDifferent) {
  const std::string_view moves = "c5 Ka1 Kh7 Kb1 Kh8 Ka1 Kh7 Kb1 Kh8";
  EXPECT_EQ(end_after("3r3k/2p5/8/1P6/8/8/8/1K6 b - -", moves), "none");
  EXPECT_EQ(end_after("1r5k/2p5/8/1P6/8/8/8/1K6 b - -", moves), "repetition");
}

TEST(Repetition, OnlyPositionsSinceTheLastIrreversibleMoveAreKept) {
  EXPECT_EQ(played(kInitialFen, "Nf3 Nf6").history().size(), 2);
  EXPECT_EQ(played(kInitialFen, "Nf3 Nf6 a3").history().size(), 0);
  EXPECT_EQ(played(kInitialFen, "Nf3 Nf6 Rg1").history().size(), 0);
}

}  // namespace
}  // namespace arbiter::chess
