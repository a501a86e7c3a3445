#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdlib>

#include "libs/chess/pgn_writer.h"
#include "tests/data/chess/public_data.h"

namespace arbiter::chess {
namespace {

std::string exported(const std::vector<ReplayedGame>& games) {
  std::string pgn;
  for (const ReplayedGame& game : games) {
    std::vector<PgnMove> moves;
    moves.reserve(game.moves.size());
    for (const ReplayedMove& move : game.moves) moves.push_back({move.san, move.clock});
    pgn += write_pgn(game.tags, moves, game.result);
  }
  return pgn;
}

// What pgn-extract writes after reading the text. A complaint from it, or its absence, fails the test.
std::string through_pgn_extract(const std::string& pgn) {
  const std::string base = fmt::format("{}arbiter-export-{}", testing::TempDir(), getpid());
  std::ofstream(base + ".in") << pgn;
  // Debian puts it in a folder that is often not on the PATH.
  const std::string command = fmt::format(
      "PATH=\"$PATH:/usr/games\" pgn-extract --quiet -s -w100000 '{0}.in' >'{0}.out' 2>'{0}.err'", base);
  // NOLINTNEXTLINE(bugprone-command-processor): the command holds only this test's own paths
  EXPECT_EQ(std::system(command.c_str()), 0);
  EXPECT_EQ(contents_of(base + ".err"), "");
  std::string output = contents_of(base + ".out");
  for (const char* suffix : {".in", ".out", ".err"}) std::filesystem::remove(base + suffix);
  return output;
}

void expect_same(const std::vector<ReplayedGame>& games, const std::vector<ReplayedGame>& read) {
  ASSERT_EQ(read.size(), games.size());
  for (std::size_t i = 0; i < games.size(); ++i) {
    SCOPED_TRACE(fmt::format("game {}", i + 1));
    EXPECT_EQ(read[i].start_fen, games[i].start_fen);
    EXPECT_EQ(read[i].moves, games[i].moves);
    EXPECT_EQ(read[i].result, games[i].result);
    for (const PgnTag& tag : games[i].tags) {
      EXPECT_EQ(find_tag(read[i].tags, tag.name), tag.name == "Result" ? games[i].result : tag.value);
    }
  }
}

TEST(Export, WeReadBackEveryGameThatWeWrite) {
  for (const auto& file : pgn_files()) {
    SCOPED_TRACE(file.string());
    const auto games = games_of(contents_of(file));
    expect_same(games, games_of(exported(games)));
  }
}

TEST(Export, PgnExtractReadsBackEveryGameThatWeWrite) {
  for (const auto& file : pgn_files()) {
    SCOPED_TRACE(file.string());
    const auto games = games_of(contents_of(file));
    expect_same(games, games_of(through_pgn_extract(exported(games))));
  }
}

TEST(Export, PgnExtractTakesAUsersTextForText) {
  auto games = games_of("1. d4 d5 *");
  games[0].tags = {{"White", R"(x"] [Result "1-0"] {é} ; \)"}, {"Black", R"(\" 1. e4 *)"}};
  expect_same(games, games_of(through_pgn_extract(exported(games))));
}

}  // namespace
}  // namespace arbiter::chess
