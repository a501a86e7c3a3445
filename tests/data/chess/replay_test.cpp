#include <gtest/gtest.h>

#include "libs/chess/pgn_reader.h"
#include "tests/data/chess/public_data.h"

namespace arbiter::chess {
namespace {

TEST(PublicGames, EveryGameEndsAsExpected) {
  for (std::filesystem::path file : pgn_files()) {
    SCOPED_TRACE(file.string());
    std::string table = "game\tplies\tend\tfen\n";
    int number = 0;
    for (const ReplayedGame& game : games_of(contents_of(file))) {
      table += fmt::format("{}\t{}\t{}\t{}\n", ++number, game.moves.size(), game.end, game.fen);
    }
    EXPECT_EQ(table, contents_of(file.replace_extension(".expected.tsv")));
  }
}

TEST(PublicGames, OurSanIsTheSanThatLichessWrote) {
  const std::string pgn = contents_of(data_folder() / "games.pgn");
  const std::vector<PgnGame> written = read_pgn(pgn);
  const std::vector<ReplayedGame> games = games_of(pgn);
  ASSERT_EQ(games.size(), written.size());
  for (std::size_t game = 0; game < games.size(); ++game) {
    for (std::size_t ply = 0; ply < games[game].moves.size(); ++ply) {
      const PgnWord& word = written[game].moves.at(ply);
      EXPECT_EQ(games[game].moves[ply].san, word.text.substr(0, word.text.find_first_of("!?")))
          << "line " << word.line;
      EXPECT_TRUE(games[game].moves[ply].clock) << "line " << word.line;
    }
  }
}

}  // namespace
}  // namespace arbiter::chess
