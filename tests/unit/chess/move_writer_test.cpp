#include <gtest/gtest.h>

#include "tests/unit/chess/playing.h"

namespace arbiter::chess {
namespace {

std::string san(std::string_view fen, std::string_view uci) {
  const Position position = position_of(fen);
  const auto move = read_move(position, uci);
  return move.ok() ? write_san(position, *move) : described(move.status());
}

TEST(MoveWriter, TheFileIsPreferredToTheRankAndTheRankToBoth) {
  const std::string_view knights = "7k/8/8/1N6/8/8/8/1N3N1K w - -";
  EXPECT_EQ(san(knights, "b5c7"), "Nc7");
  EXPECT_EQ(san(knights, "b1d2"), "Nbd2");
  EXPECT_EQ(san(knights, "b1c3"), "N1c3");
  EXPECT_EQ(san("7k/8/8/8/8/1N6/8/1N3N1K w - -", "b1d2"), "Nb1d2");
}

TEST(MoveWriter, APinnedPieceIsNoRival) { EXPECT_EQ(san("7k/8/8/8/8/8/8/rN2KN2 w - -", "f1d2"), "Nd2"); }

TEST(MoveWriter, APawnCaptureNamesItsFile) {
  EXPECT_EQ(san("7k/8/8/3pP3/8/8/8/7K w - d6", "e5d6"), "exd6");
  EXPECT_EQ(san("3r4/4P3/7k/8/8/8/8/7K w - -", "e7d8n"), "exd8=N");
}

TEST(MoveWriter, CheckAndMateAreMarked) {
  EXPECT_EQ(san("5k2/8/8/8/8/8/8/4K2R w K -", "e1g1"), "O-O+");
  EXPECT_EQ(san("6k1/5ppp/8/8/8/8/8/1R5K w - -", "b1b8"), "Rb8#");
}

}  // namespace
}  // namespace arbiter::chess
