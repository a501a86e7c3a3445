#include <gtest/gtest.h>

#include "tests/unit/chess/playing.h"

namespace arbiter::chess {
namespace {

std::string why(std::string_view fen, const std::string& text) {
  const std::string start = "ILLEGAL_MOVE: " + text + " is not legal: ";
  const std::string error = reading(fen, text);
  return error.starts_with(start) ? error.substr(start.size()) : "unexpected: " + error;
}

TEST(IllegalMove, TheErrorSaysWhereThePieceCanGo) {
  EXPECT_EQ(why(kInitialFen, "e2e5"), "the pawn on e2 can go to e3 or e4");
  EXPECT_EQ(why(kInitialFen, "Nd4"),
            "the knight on b1 can go to a3 or c3; the knight on g1 can go to f3 or h3");
  EXPECT_EQ(why(kInitialFen, "Qh5"), "the queen on d1 has no legal move");
}

TEST(IllegalMove, TheErrorSaysWhenThePieceIsNotThere) {
  EXPECT_EQ(why(kInitialFen, "e4e5"), "there is no piece on e4");
  EXPECT_EQ(why(kInitialFen, "e7e5"), "the pawn on e7 is Black's, and it is White's move");
  EXPECT_EQ(why(kInitialFen, "Bg1f3"), "the piece on g1 is a knight");
  EXPECT_EQ(why(kInitialFen, "N4f3"), "White has no knight on rank 4");
  EXPECT_EQ(why("7k/8/8/8/8/8/8/R6K w - -", "Qd4"), "White has no queen");
}

TEST(IllegalMove, TheErrorNamesThePieceThatWouldGiveCheck) {
  EXPECT_EQ(why("7k/8/8/8/4r3/8/4R3/4K3 w - -", "Ra2"),
            "the king would be in check from the rook on e4; the rook on e2 can go to e3 or e4");
}

TEST(IllegalMove, ManyPiecesAreNotListedMoveByMove) {
  EXPECT_EQ(why("7k/8/8/8/8/8/8/NNN4K w - -", "Nh5"), "none of the knights on a1, b1 and c1 can go to h5");
}

TEST(IllegalMove, TheErrorSaysWhenNoMoveIsLeft) {
  EXPECT_EQ(why(fen_after(kInitialFen, "f3 e5 g4 Qh4#"), "a3"), "White is checkmated");
}

}  // namespace
}  // namespace arbiter::chess
