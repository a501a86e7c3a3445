#include "libs/chess/pgn_replay.h"

#include <gtest/gtest.h>

#include "libs/base/reasons.h"
#include "tests/unit/chess/playing.h"

namespace arbiter::chess {
namespace {

StatusOr<ReplayedGame> first_game(std::string_view text) {
  TRY(const auto games, replay_pgn(text));
  return games.at(0);
}

TEST(PgnReplay, MovesComeBackInBothStandardNotations) {
  const auto game = first_game("1. g1-f3 {[%clk 0:01:00]} d7d5 1-0");
  ASSERT_TRUE(game.ok());
  EXPECT_EQ(game->moves, (std::vector<ReplayedMove>{{"g1f3", "Nf3", Millis(60'000)}, {"d7d5", "d5", {}}}));
  EXPECT_EQ(game->start_fen, "");
  EXPECT_EQ(game->end, "none");
  EXPECT_EQ(game->fen, fen_after(kInitialFen, "Nf3 d5"));
  EXPECT_EQ(game->result, "1-0");
}

TEST(PgnReplay, AFenTagInAnyCaseSetsTheStart) {
  const auto game = first_game("[fen \"7k/8/8/8/8/8/8/KR6 b - -\"]\n1... Kh7");
  ASSERT_TRUE(game.ok());
  EXPECT_EQ(game->start_fen, "7k/8/8/8/8/8/8/KR6 b - - 0 1");
}

TEST(PgnReplay, AGameStopsAtItsFirstAutomaticEndWhichDecidesTheResult) {
  const auto game = first_game("1. Nc3 Nc6 2. Nb1 Nb8 3. Nc3 Nc6 4. Nb1 Nb8 5. d4 Ke3 1-0");
  ASSERT_TRUE(game.ok());
  EXPECT_EQ(game->moves.size(), 8);
  EXPECT_EQ(game->end, "repetition");
  EXPECT_EQ(game->result, "1/2-1/2");
  EXPECT_EQ(first_game("1. f3 e5 2. g4 Qh4")->result, "0-1");
}

TEST(PgnReplay, ABadMoveIsLocatedAndStopsNoOtherGame) {
  const auto games = replay_pgn("1. d4 *\r\n\r\n1. d4 {a\r\nb} d5\r\n2. c4 e4 *\r\n\r\n1. c4 *");
  ASSERT_TRUE(games.ok());
  ASSERT_EQ(games->size(), 3);
  EXPECT_TRUE(games->at(0).ok());
  EXPECT_EQ(
      described(games->at(1).status()),
      "ILLEGAL_MOVE: game 2, line 5, move 2 (Black): e4 is not legal: the pawn on e7 can go to e5 or e6");
  EXPECT_TRUE(games->at(2).ok());
}

TEST(PgnReplay, AFaultInTheTextIsLocated) {
  EXPECT_EQ(
      described(first_game("1. d4 d5\n{oops").status()),
      "BAD_PGN: game 1, line 2, move 2 (White): the comment that opens here is never closed: end it with }");
}

TEST(PgnReplay, AnImpossibleStartIsLocated) {
  EXPECT_EQ(described(first_game("[Event \"A\"]\n[FEN \"8/8/8/8/8/8/8/K7 w - -\"]\n*").status()),
            "BAD_PGN: game 1, line 2, FEN tag: Black has no king: each side needs exactly one");
}

TEST(PgnReplay, AGameMayStartButNotEndWithTheWaitingKingInCheck) {
  const std::string tag = "[FEN \"4k3/8/8/8/8/8/4R3/4K3 w - - 0 1\"]\n";
  EXPECT_TRUE(first_game(tag + "1. Ra2 Kd8 *").ok());
  EXPECT_TRUE(reason::kBadPgn.is(first_game(tag + "*").status()));
}

TEST(PgnReplay, OnlyStandardChessIsReplayed) {
  EXPECT_TRUE(first_game("[Variant \"From Position\"] 1. d4").ok());
  EXPECT_TRUE(first_game("[Variant \"STANDARD\"] 1. d4").ok());
  EXPECT_EQ(described(first_game("[Variant \"Atomic\"] 1. d4").status()),
            "BAD_PGN: game 1, line 1, Variant tag: the variant is \"Atomic\", and only standard chess can be "
            "replayed");
}

TEST(PgnReplay, ATextWithNoGameIsAnError) {
  for (const char* text : {"", "\n\n", "Dear all,\nsee you at 7.", "{only a comment}"}) {
    EXPECT_TRUE(reason::kBadPgn.is(replay_pgn(text).status())) << text;
  }
}

}  // namespace
}  // namespace arbiter::chess
