#include "libs/chess/attacks.h"

#include <gtest/gtest.h>

#include <cstdint>

namespace arbiter::chess {
namespace {

Bitboard walk(Square from, int files, int ranks, Bitboard occupied) {
  Bitboard reached;
  int file = from.file() + files;
  int rank = from.rank() + ranks;
  for (; file >= 0 && file < 8 && rank >= 0 && rank < 8; file += files, rank += ranks) {
    reached |= Bitboard(Square(file, rank));
    if (occupied.has(Square(file, rank))) break;
  }
  return reached;
}

// Tries every way to block one line, with all the squares off that line occupied.
void expect_slides(Role role, int files, int ranks) {
  for (const Square from : kEverySquare) {
    const auto both_ways = [&](Bitboard occupied) {
      return walk(from, files, ranks, occupied) | walk(from, -files, -ranks, occupied);
    };
    const Bitboard line = both_ways({});
    std::uint64_t blockers = 0;
    do {
      const Bitboard occupied = Bitboard(blockers) | ~line;
      ASSERT_EQ((attacks({Colour::kWhite, role}, from, occupied) & line).bits(), both_ways(occupied).bits())
          << from.name();
      blockers = (blockers - line.bits()) & line.bits();
    } while (blockers != 0);
  }
}

TEST(Attacks, ARookSlidesUpToTheFirstBlocker) {
  expect_slides(Role::kRook, 1, 0);
  expect_slides(Role::kRook, 0, 1);
}

TEST(Attacks, ABishopSlidesUpToTheFirstBlocker) {
  expect_slides(Role::kBishop, 1, 1);
  expect_slides(Role::kBishop, 1, -1);
}

TEST(Attacks, NothingWrapsAroundTheEdge) {
  EXPECT_EQ(knight_attacks(Square(7, 0)), Bitboard(Square(5, 1)) | Bitboard(Square(6, 2)));
  EXPECT_EQ(king_attacks(Square(0, 3)).count(), 5);
  EXPECT_EQ(pawn_attacks(Colour::kBlack, Bitboard(Square(0, 4))), Bitboard(Square(1, 3)));
}

TEST(Attacks, OnlySquaresOnOneLineHaveSquaresBetweenThem) {
  EXPECT_EQ(between(Square(0, 0), Square(2, 2)), Bitboard(Square(1, 1)));
  EXPECT_TRUE(between(Square(0, 0), Square(2, 4)).empty());
}

}  // namespace
}  // namespace arbiter::chess
