#include "libs/chess/perft.h"

#include <gtest/gtest.h>

#include "tests/unit/chess/playing.h"

namespace arbiter::chess {
namespace {

TEST(Perft, TheFirstPositionHasItsKnownCounts) {
  int depth = 0;
  for (const std::uint64_t nodes : {1, 20, 400, 8'902, 197'281})
    EXPECT_EQ(*perft(Position::initial(), depth++), nodes);
}

TEST(Perft, NothingFollowsAMate) {
  EXPECT_EQ(*perft(played(kInitialFen, "f3 e5 g4 Qh4#").position(), kMaxPerftDepth), 0);
}

TEST(Perft, ADepthOutOfRangeIsRefused) {
  EXPECT_EQ(described(perft(Position::initial(), -1).status()),
            "BAD_REQUEST: the perft depth is -1: it must be from 0 to 10");
  EXPECT_FALSE(perft(Position::initial(), kMaxPerftDepth + 1).ok());
}

}  // namespace
}  // namespace arbiter::chess
