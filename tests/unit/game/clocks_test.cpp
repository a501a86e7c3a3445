#include <gtest/gtest.h>

#include "tests/unit/game/board.h"

namespace arbiter::game {
namespace {

using namespace std::chrono_literals;
using test::outcome;

TEST(Clocks, DoNotRunOrEarnAnIncrementBeforeTheStart) {
  Board board;
  board.draw().wait(20s).play("e4").wait(20s).play("e5");
  EXPECT_EQ(board.left(kWhite), 180s);
  EXPECT_EQ(board.left(kBlack), 180s);
  EXPECT_EQ(board.game.clock.running, kWhite);
}

TEST(Clocks, EarnTheIncrementFromEachSidesSecondMove) {
  Board board;
  board.draw().play("e4 e5").wait(5s).play("Nf3").wait(1s).play("Nc6");
  EXPECT_EQ(board.left(kWhite), 177s);
  EXPECT_EQ(board.left(kBlack), 181s);
}

TEST(Clocks, ChargeNobodyForAMovesWayThroughThePlatform) {
  Board board;
  board.draw().play("e4 e5").wait(5s).play("Nf3", 400ms);
  EXPECT_EQ(board.left(kWhite), 177s);
  EXPECT_EQ(board.left(kBlack), 180s);
}

TEST(Clocks, ChargeNothingForAMoveThatArrivedBeforeTheyStarted) {
  Board board;
  board.draw().play("e4 e5").wait(-300ms).play("Nf3", 300ms);
  EXPECT_EQ(board.left(kWhite), 182s);
}

TEST(Clocks, TakeAMoveThatArrivedInTimeHoweverLateItIsApplied) {
  Board board;
  board.draw().play("e4 e5").wait(179'999ms).play("Nf3", 400ms);
  EXPECT_EQ(board.left(kWhite), 2001ms);
  EXPECT_FALSE(board.fire());
}

TEST(Clocks, RefuseAMoveThatArrivesWithNoTimeLeft) {
  Board board;
  board.draw().play("e4 e5").wait(180s);
  EXPECT_EQ(outcome(may_move(board.game, board.seat(kWhite), 3, board.now)), "TOO_LATE");
}

TEST(Clocks, LetNoLateCommandOfTheOpponentEndTheGame) {
  Board board;
  EXPECT_EQ(board.draw().play("e4 e5").wait(180s).attempt(offer_draw, kBlack), "TOO_LATE");
  EXPECT_FALSE(board.game.end);
}

TEST(Flag, LosesAtTheVeryMomentThatTimeRunsOut) {
  Board board;
  EXPECT_FALSE(board.draw().play("e4 e5").wait(179'999ms).fire());
  ASSERT_TRUE(board.wait(1ms).fire());
  EXPECT_EQ(board.game.end, (End{"0-1", "timeout"}));
  EXPECT_EQ(board.left(kWhite), 0s);
  EXPECT_FALSE(board.wait(1h).fire());
}

TEST(Flag, DrawsAgainstABareKing) {
  Board board;
  ASSERT_TRUE(board.draw("4k3/8/8/8/8/8/8/Q3K3 w - - 0 1").play("Qa2 Kd8").wait(180s).fire());
  EXPECT_EQ(board.game.end, (End{"1/2-1/2", "timeout_vs_bare_king"}));
}

TEST(Flag, LosesAgainstASingleKnight) {
  Board board;
  ASSERT_TRUE(board.draw("4k2n/8/8/8/8/8/8/Q3K3 w - - 0 1").play("Qa2 Kd8").wait(180s).fire());
  EXPECT_EQ(board.game.end, (End{"0-1", "timeout"}));
}

TEST(Clocks, RunForTheChooserAndEarnOneIncrementInATurnWithAChoice) {
  Board board;
  board.draw().play("e4 e5").wait(5s);
  board.take(move(board.game, {.to_act = kBlack, .turn_over = false}, {board.now, board.now}));
  board.wait(3s);
  board.take(move(board.game, {.to_act = kBlack, .turn_over = true}, {board.now, board.now}));
  EXPECT_EQ(board.left(kWhite), 177s);
  EXPECT_EQ(board.left(kBlack), 177s);
}

}  // namespace
}  // namespace arbiter::game
