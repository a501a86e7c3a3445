#include <gtest/gtest.h>

#include "tests/unit/chess/playing.h"

namespace arbiter::chess {
namespace {

TEST(Ending, NoMoveIsMateInCheckAndStalemateOutOfIt) {
  EXPECT_EQ(end_after(kInitialFen, "f3 e5 g4 Qh4#"), "checkmate");
  EXPECT_EQ(end_after("7k/8/8/6Q1/8/8/8/K7 w - -", "Qg6"), "stalemate");
}

TEST(Ending, KingsWithOneMinorPieceAtMostDraw) {
  for (const char* fen :
       {"7k/8/8/8/8/8/8/K7 w - -", "7k/8/8/8/8/8/8/KN6 w - -", "6bk/8/8/8/8/8/8/K7 w - -"}) {
    EXPECT_EQ(end_after(fen, ""), "insufficient_material") << fen;
  }
}

TEST(Ending, AnyBishopsOnOneColourDraw) {
  EXPECT_EQ(end_after("6bk/8/8/8/8/8/8/KB1B4 w - -", ""), "insufficient_material");
}

TEST(Ending, AnyOtherMaterialPlaysOn) {
  for (const char* fen : {"5b1k/8/8/8/8/8/8/KB6 w - -", "7k/8/8/8/8/8/8/KNN5 w - -",
                          "6nk/8/8/8/8/8/8/KB6 w - -", "7k/8/8/8/8/8/P7/K7 w - -"}) {
    EXPECT_EQ(end_after(fen, ""), "none") << fen;
  }
}

TEST(Ending, AHundredPliesWithNoCaptureOrPawnMoveDraw) {
  const std::string_view fen = "6k1/1p3ppp/8/8/8/8/7P/1R1R3K w - - 99 70";
  EXPECT_EQ(end_after(fen, ""), "none");
  EXPECT_EQ(end_after(fen, "Rb2"), "fifty_moves");
  EXPECT_EQ(end_after(fen, "Rxb7"), "none");
  EXPECT_EQ(end_after(fen, "h3"), "none");
}

TEST(Ending, TheFirstEndThatAppliesIsTheOneNamed) {
  EXPECT_EQ(end_after("6k1/5ppp/8/8/8/8/8/1R5K w - - 99 70", "Rb8#"), "checkmate");
  EXPECT_EQ(end_after("7k/5K2/8/8/8/8/8/1B6 b - - 100 70", ""), "stalemate");
  EXPECT_EQ(end_after("7k/8/8/8/8/8/8/KB6 b - - 100 70", ""), "insufficient_material");
  EXPECT_EQ(end_after("7k/8/8/8/8/8/8/KR6 w - - 92 70", "Ka2 Kh7 Ka1 Kh8 Ka2 Kh7 Ka1 Kh8"), "fifty_moves");
}

}  // namespace
}  // namespace arbiter::chess
