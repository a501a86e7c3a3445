#include <gtest/gtest.h>

#include "tests/unit/game/board.h"

namespace arbiter::game {
namespace {

using namespace std::chrono_literals;
using test::outcome;

TEST(Reveal, RefusesASeedThatDoesNotOpenTheCommitment) {
  const Board board;
  const Bytes32& offer = board.game.table->offer.hash;
  EXPECT_EQ(outcome(reveal(board.game, Seat::kFirst, board.seeds[Seat::kSecond], offer, board.now)),
            "WRONG_SEED");
}

TEST(Reveal, RefusesASeedMeantForAnotherOffer) {
  const Board board;
  EXPECT_EQ(outcome(reveal(board.game, Seat::kFirst, board.seeds[Seat::kFirst], {}, board.now)),
            "WRONG_OFFER");
}

TEST(Reveal, HasTenSecondsFromPairing) {
  const Board board;
  const auto after = [&](Millis wait) {
    return outcome(reveal(board.game, Seat::kFirst, board.seeds[Seat::kFirst], board.game.table->offer.hash,
                          board.now + wait));
  };
  EXPECT_EQ(after(9999ms), "OK");
  EXPECT_EQ(after(10s), "TOO_LATE");
}

TEST(Reveal, AgainChangesNothing) {
  Board board;
  board.draw();
  const Bytes32& offer = board.game.table->offer.hash;
  EXPECT_FALSE(test::must(reveal(board.game, Seat::kFirst, board.seeds[Seat::kFirst], offer, board.now)));
}

TEST(Reveal, OneSeedMissingIsThatPlayersAbort) {
  for (const Seat seat : kSeats) {
    Board board;
    EXPECT_FALSE(board.wait(5s).reveal_seed(seat).wait(4999ms).fire());
    ASSERT_TRUE(board.wait(1ms).fire());
    EXPECT_EQ(board.game.end, (End{"*", "seed_missed", other(seat)}));
  }
}

TEST(Reveal, BothSeedsMissingIsNobodysAbort) {
  Board board;
  ASSERT_TRUE(board.wait(10s).fire());
  EXPECT_EQ(board.game.end, (End{"*", "seed_missed", std::nullopt}));
}

TEST(FirstMove, CannotComeBeforeTheDraw) {
  const Board board;
  EXPECT_EQ(outcome(may_move(board.game, Seat::kFirst, 1, board.now)), "COLOURS_NOT_DRAWN");
}

TEST(FirstMove, WhiteHasThirtySecondsFromTheDraw) {
  Board board;
  EXPECT_FALSE(board.wait(9s).draw().wait(29'999ms).fire());
  ASSERT_TRUE(board.wait(1ms).fire());
  EXPECT_EQ(board.game.end, (End{"*", "first_move_missed", board.seat(kWhite)}));
}

TEST(FirstMove, BlackThenHasThirtySeconds) {
  Board board;
  EXPECT_FALSE(board.draw().wait(29s).play("e4").wait(29'999ms).fire());
  ASSERT_TRUE(board.wait(1ms).fire());
  EXPECT_EQ(board.game.end, (End{"*", "first_move_missed", board.seat(kBlack)}));
}

TEST(Abort, IsOpenToEitherPlayerUntilBlackHasMoved) {
  for (const Colour by : kColours) {
    Board board;
    EXPECT_EQ(board.draw().play("e4").attempt(abort, by), "OK");
    EXPECT_EQ(board.game.end, (End{"*", "aborted", board.seat(by)}));
    EXPECT_EQ(Board().attempt(abort, by), "OK");
    EXPECT_EQ(Board().draw().play("e4 e5").attempt(abort, by), "ALREADY_STARTED");
  }
}

TEST(Abort, IsWhatResigningBeforeTheStartComesTo) {
  Board board;
  EXPECT_EQ(board.draw().play("e4").attempt(resign, kBlack), "OK");
  EXPECT_EQ(board.game.end, (End{"*", "aborted", board.seat(kBlack)}));
}

TEST(Abort, IsWhatAnEndByTheRulesBeforeTheStartComesTo) {
  Board board;
  board.draw("7k/8/6K1/8/8/8/8/R7 w - - 0 1").play("Ra8#");
  EXPECT_EQ(board.game.end, (End{"*", "aborted", std::nullopt}));
}

}  // namespace
}  // namespace arbiter::game
