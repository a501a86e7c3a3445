// `arbiter demo`: real clients play a file's games through the public API, from the queue to the receipt.
#include "cli/command.h"
#include "cli/demo/classics.h"
#include "cli/demo/recital.h"
#include "cli/files.h"
#include "cli/venue.h"

namespace arbiter::cli {
namespace {

constexpr int kMostGamesAtOnce = 400;

class Demo final : public Command {
 public:
  void declare(config::Table& table) override {
    table.add({.kind = config::Option::Kind::kArgument,
               .name = "FILE",
               .help = "A PGN file, or - for standard input",
               .default_text = "a few classic games",
               .set = [this](std::string_view path) {
                 path_ = path;
                 return OkStatus();
               }});
    booking_.declare(table);
    table.text("out", "DIR", "Save each receipt in this folder, as GAME_ID.json", out_);
    table.toggle("json", "Print only the totals, as JSON", json_);
  }

  Status check_options() const override { return booking_.check(); }

  Status run() override {
    TRY(auto games, path_ ? read_games(*path_) : chess::replay_pgn(demo::kClassics));
    TRY_OK(make_out_folder());
    demo::Recital recital(std::move(games), {.out = out_, .narrate = !json_});
    if (recital.playable() == 0) {
      print(recital.tally());
    } else {
      TRY_OK(run_interruptible([&](Interrupt& interrupt) { return perform(recital, interrupt); }));
    }
    return recital.verdict();
  }

 private:
  Status make_out_folder() const {
    std::error_code error;
    if (!out_.empty()) std::filesystem::create_directories(out_, error);
    return error ? kBadFile("cannot make the folder {}: {}", file_name(out_), error.message()) : OkStatus();
  }

  Task<Status> perform(demo::Recital& recital, Interrupt& interrupt) const {
    Venue venue(interrupt);
    CO_TRY_OK(co_await venue.book(booking_));
    const Status staged = co_await venue.stage(recital, kMostGamesAtOnce);
    print(recital.tally());
    co_return staged;
  }

  void print(const demo::Tally& tally) const {
    if (json_) {
      fmt::print("{{\"games\": {}, \"finished\": {}, \"moves\": {}, \"verified\": {}}}\n", tally.games,
                 tally.finished, tally.moves, tally.verified);
      return;
    }
    fmt::print("Games: {}. Finished: {}. Moves: {}. Verified: {}.\n", tally.games, tally.finished,
               tally.moves, tally.verified);
    if (!out_.empty() && tally.verified > 0) {
      fmt::print("The receipts are in {}. Check one with `arbiter verify FILE`.\n", file_name(out_));
    }
  }

  std::optional<std::string> path_;
  Booking booking_;
  std::string out_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> demo_command() { return std::make_unique<Demo>(); }

}  // namespace arbiter::cli
