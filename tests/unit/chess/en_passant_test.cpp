#include <gtest/gtest.h>

#include "tests/unit/chess/playing.h"

namespace arbiter::chess {
namespace {

TEST(EnPassant, ThePawnThatPassedIsRemoved) {
  EXPECT_EQ(fen_after("7k/2p5/8/1P6/8/8/8/7K b - -", "c5 bxc6"), "7k/8/2P5/8/8/8/8/7K b - - 0 2");
}

TEST(EnPassant, ItsMarkMayBeWritten) {
  for (const char* text : {"exd6", "exd6 e.p.", "exd6e.p.+", "ed6 ep", "e5d6"}) {
    EXPECT_EQ(reading("7k/8/8/3pP3/8/8/8/7K w - d6", text), "e5d6") << text;
  }
}

TEST(EnPassant, TheChanceLastsOneMove) {
  EXPECT_FALSE(read_move(played("7k/8/8/3pP3/8/8/8/7K w - d6", "Kg1 Kg8").position(), "exd6").ok());
}

TEST(EnPassant, TheFenNamesTheSquareOnlyWhenTheCaptureIsLegal) {
  EXPECT_EQ(fen_after("7k/2p5/8/1P6/8/8/8/7K b - -", "c5"), "7k/8/8/1Pp5/8/8/8/7K w - c6 0 2");
  EXPECT_EQ(fen_after("1r5k/2p5/8/1P6/8/8/8/1K6 b - -", "c5"), "1r5k/8/8/1Pp5/8/8/8/1K6 w - - 0 2");
  EXPECT_EQ(position_of("7k/8/8/2p5/8/8/8/7K w - c6").fen(), "7k/8/8/2p5/8/8/8/7K w - - 0 1");
}

TEST(EnPassant, BothPawnsMayNotLeaveARankThatTheyShield) {
  EXPECT_FALSE(read_move(position_of("7k/8/8/1K2Pp1q/8/8/8/8 w - f6"), "exf6").ok());
}

TEST(EnPassant, APawnThatChecksMayBeTaken) {
  EXPECT_EQ(reading("7k/8/8/4Pp2/4K3/8/8/8 w - f6", "exf6"), "e5f6");
}

TEST(EnPassant, APinnedPawnMayCaptureAlongItsPin) {
  EXPECT_EQ(reading("k6b/8/8/4Pp2/8/8/8/K7 w - f6", "exf6"), "e5f6");
}

}  // namespace
}  // namespace arbiter::chess
