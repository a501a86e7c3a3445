// `arbiter replay`: says how each game of a PGN file ends.
#include <cstdio>

#include "cli/command.h"
#include "cli/files.h"
#include "libs/base/reasons.h"

namespace arbiter::cli {
namespace {

class Replay final : public Command {
 public:
  void declare(config::Table& table) override {
    table.argument("FILE", "A PGN file, or - for standard input", path_).required = true;
    table.toggle("tsv", "Print tab-separated values: game, plies, end and fen", tsv_);
  }

  Status run() override {
    TRY(const auto games, read_games(path_));
    print_row("game", "plies", "result", "end", "fen");
    std::size_t bad = 0;
    for (std::size_t i = 0; i < games.size(); ++i) {
      if (const StatusOr<chess::ReplayedGame>& game = games[i]; game.ok()) {
        print_row(std::to_string(i + 1), std::to_string(game->moves.size()), game->result, game->end,
                  game->fen);
      } else {
        ++bad;
        // Keeps the error between its neighbours where both streams go to one place.
        std::fflush(stdout);
        fmt::print(stderr, "{}: {}\n", file_name(path_), message_of(game.status()));
      }
    }
    if (std::fflush(stdout) != 0) return kBadFile("cannot write to standard output");
    return bad == 0 ? OkStatus() : reason::kBadPgn("{} of {} games could not be replayed", bad, games.size());
  }

 private:
  void print_row(std::string_view game, std::string_view plies, std::string_view result, std::string_view end,
                 std::string_view fen) const {
    if (tsv_) {
      fmt::print("{}\t{}\t{}\t{}\n", game, plies, end, fen);
    } else {
      fmt::print("{:>5}  {:>5}  {:<7}  {:<21}  {}\n", game, plies, result, end, fen);
    }
  }

  std::string path_;
  bool tsv_ = false;
};

}  // namespace

std::unique_ptr<Command> replay_command() { return std::make_unique<Replay>(); }

}  // namespace arbiter::cli
