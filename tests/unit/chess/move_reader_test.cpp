#include <gtest/gtest.h>

#include "tests/unit/chess/playing.h"

namespace arbiter::chess {
namespace {

TEST(MoveReader, APieceMoveIsReadAsPeopleWriteIt) {
  for (const char* text : {"Nf3", "nf3", "NF3", "Nf3!?", "Nf3+", " Nf3\n", "Ngf3", "N1f3", "Ng1f3", "Ng1-f3",
                           "N-f3", "Ng1–f3", "♘f3", "♞f3", "g1f3", "G1F3", "g1 f3"}) {
    EXPECT_EQ(reading(kInitialFen, text), "g1f3") << text;
  }
}

TEST(MoveReader, APawnCaptureIsReadAsPeopleWriteIt) {
  for (const char* text : {"exd5", "ed5", "e:d5", "e×d5", "EXD5", "e4xd5", "Pxd5", "xd5"}) {
    EXPECT_EQ(reading("7k/8/8/3p4/4P3/8/8/7K w - -", text), "e4d5") << text;
  }
}

TEST(MoveReader, ABareSquareIsAPushAndNeverACapture) {
  EXPECT_EQ(reading(kInitialFen, "B4"), "b2b4");
  EXPECT_EQ(reading("7k/8/8/3p4/4P3/8/8/7K w - -", "d5"),
            "ILLEGAL_MOVE: d5 is not legal: White has no pawn on the d-file");
}

TEST(MoveReader, TheCaseOfBTellsAPawnFromABishop) {
  const std::string_view both = "7k/8/8/8/8/2p5/1P1B4/7K w - -";
  EXPECT_EQ(reading(both, "bxc3"), "b2c3");
  EXPECT_EQ(reading(both, "Bxc3"), "d2c3");
  EXPECT_EQ(reading(both, "BXC3"), "AMBIGUOUS_MOVE: BXC3 is ambiguous: write bxc3 or Bxc3+");
}

TEST(MoveReader, ALowerCaseBIsABishopWhenNoPawnCouldBeMeant) {
  EXPECT_EQ(reading("7k/8/8/8/8/2p5/3B4/7K w - -", "bxc3"), "d2c3");
  EXPECT_FALSE(read_move(position_of("1r5k/8/8/8/8/2p5/1P1B4/1K6 w - -"), "bxc3").ok());
}

TEST(MoveReader, CoordinatesOnTheBFileAreNeverABishop) {
  const std::string_view fen = "7k/8/8/8/8/8/8/1NB4K w - -";
  EXPECT_EQ(reading(fen, "b1d2"), "b1d2");
  EXPECT_EQ(reading(fen, "B1D2"), "b1d2");
  EXPECT_EQ(reading(fen, "B1d2"), "c1d2");
  EXPECT_FALSE(read_move(position_of(fen), "b1e3").ok());
}

TEST(MoveReader, AnAmbiguousMoveListsTheChoices) {
  EXPECT_EQ(reading("7k/8/8/8/8/8/8/1N3N1K w - -", "Nd2"),
            "AMBIGUOUS_MOVE: Nd2 is ambiguous: write Nbd2 or Nfd2");
}

TEST(MoveReader, WhatIsNoMoveInAnyPositionIsUnreadable) {
  for (const char* text :
       {"", " ", "e9", "i4", "Zf3", "e2e4e5", "--", "0000", "O", "O-O-O-O", "resign", "4e4"}) {
    EXPECT_TRUE(reading(kInitialFen, text).starts_with("UNREADABLE_MOVE: ")) << text;
  }
}

TEST(MoveReader, AnEchoIsShortAndPrintable) {
  const std::string error = reading(kInitialFen, "\x1b[2J\xff" + std::string(10'000, 'z'));
  EXPECT_TRUE(error.starts_with("UNREADABLE_MOVE: \" [2Jÿzzz")) << error;
  EXPECT_LT(error.size(), 200);
}

}  // namespace
}  // namespace arbiter::chess
