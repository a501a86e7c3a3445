#include <gtest/gtest.h>

#include "services/game/requests.h"
#include "tests/unit/game/board.h"

namespace arbiter::game {
namespace {

using test::outcome;

Board started() {
  Board board;
  board.draw().play("e4 e5");
  return board;
}

TEST(Move, OutOfTurnOrForAnotherPlyIsRefused) {
  const Board board = started();
  const auto attempt = [&](Colour by, std::uint32_t ply) {
    return outcome(may_move(board.game, board.seat(by), ply, board.now));
  };
  EXPECT_EQ(attempt(kWhite, 3), "OK");
  EXPECT_EQ(attempt(kBlack, 3), "NOT_YOUR_TURN");
  EXPECT_EQ(attempt(kBlack, 4), "NOT_YOUR_TURN");
  EXPECT_EQ(attempt(kWhite, 1), "WRONG_PLY");
  EXPECT_EQ(attempt(kBlack, 2), "WRONG_PLY");
  EXPECT_EQ(attempt(kWhite, 5), "WRONG_PLY");
}

TEST(Move, ThatMatesWinsAndNothingFollowsIt) {
  Board board;
  board.draw().play("f3 e5 g4 Qh4#");
  EXPECT_EQ(board.game.end, (End{"0-1", "checkmate"}));
  EXPECT_FALSE(deadline(board.game));
  EXPECT_EQ(board.attempt(resign, kBlack), "GAME_OVER");
}

TEST(Move, ThatRepeatsAPositionAThirdTimeDrawsUnclaimed) {
  EXPECT_EQ(Board().draw().play("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8").game.end, (End{"1/2-1/2", "repetition"}));
}

TEST(Resigning, LosesOnEitherSidesTurn) {
  for (const Colour by : kColours) {
    Board board = started();
    EXPECT_EQ(board.attempt(resign, by), "OK");
    EXPECT_EQ(board.game.end, (End{by == kWhite ? "0-1" : "1-0", "resignation"}));
  }
}

TEST(DrawOffer, IsRefusedBeforeTheStart) {
  EXPECT_EQ(Board().draw().play("e4").attempt(offer_draw, kWhite), "NOT_STARTED");
}

TEST(DrawOffer, CanBeAcceptedByTheOpponentAlone) {
  Board board = started();
  EXPECT_EQ(board.attempt(accept_draw, kBlack), "NO_DRAW_OFFER");
  EXPECT_EQ(board.attempt(offer_draw, kWhite), "OK");
  EXPECT_EQ(board.attempt(accept_draw, kWhite), "NO_DRAW_OFFER");
  EXPECT_EQ(board.attempt(accept_draw, kBlack), "OK");
  EXPECT_EQ(board.game.end, (End{"1/2-1/2", "agreement"}));
}

TEST(DrawOffer, IsGoneOnceDeclined) {
  Board board = started();
  board.attempt(offer_draw, kWhite);
  EXPECT_EQ(board.attempt(decline_draw, kBlack), "OK");
  EXPECT_EQ(board.attempt(accept_draw, kBlack), "NO_DRAW_OFFER");
}

TEST(DrawOffer, OutlastsTheOfferersMoveAndLapsesWithTheOpponents) {
  Board board = started();
  board.attempt(offer_draw, kWhite);
  EXPECT_EQ(board.play("Nf3").game.draw_offer, kWhite);
  EXPECT_EQ(board.play("Nc6").attempt(accept_draw, kBlack), "NO_DRAW_OFFER");
  EXPECT_TRUE(board.history.back().find<event::Moved>()->draw_offer_lapsed);
}

TEST(DrawOffer, CanBeMadeAgainAfterTenPliesAndNotNine) {
  Board board = started();
  board.attempt(offer_draw, kWhite);
  EXPECT_EQ(board.play("a3 a6 b3 b6 c3 c6 d3 d6 h3").attempt(offer_draw, kWhite), "DRAW_OFFER_TOO_SOON");
  EXPECT_EQ(board.play("h6").attempt(offer_draw, kWhite), "OK");
}

TEST(DrawOffer, ThatMeetsTheOpponentsDrawsWhateverTheLimit) {
  Board board = started();
  board.attempt(offer_draw, kWhite);
  board.attempt(decline_draw, kBlack);
  board.attempt(offer_draw, kBlack);
  EXPECT_EQ(board.attempt(offer_draw, kWhite), "OK");
  EXPECT_EQ(board.game.end, (End{"1/2-1/2", "agreement"}));
}

TEST(Request, IsRecalledForItsOwnSeatAndContentOnly) {
  Game game = started().game;
  remember(game, Seat::kFirst, describe_request("id", "resign"));
  EXPECT_NE(test::must(recall(game, Seat::kFirst, describe_request("id", "resign"))), nullptr);
  EXPECT_EQ(test::must(recall(game, Seat::kSecond, describe_request("id", "resign"))), nullptr);
  EXPECT_EQ(outcome(recall(game, Seat::kFirst, describe_request("id", "abort"))), "REQUEST_ID_REUSED");
}

TEST(Request, OfADrawOfferOutlastsAnyNumberOfMovesOfWhichOnlyFourAreKept) {
  Game game = started().game;
  remember(game, Seat::kFirst, describe_request("offer", ""));
  for (int i = 0; i < 100; ++i) {
    Request move = describe_request(std::to_string(i), "");
    move.move = {"e2e4", "e4"};
    remember(game, Seat::kFirst, move);
  }
  EXPECT_EQ(game.recent_requests[Seat::kFirst].size(), 5U);
  for (const char* id : {"offer", "96"})
    EXPECT_NE(test::must(recall(game, Seat::kFirst, describe_request(id, ""))), nullptr);
}

}  // namespace
}  // namespace arbiter::game
