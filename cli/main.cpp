// The `arbiter` command: picks the subcommand and gives it its options.
#include <CLI/CLI.hpp>

#include <array>
#include <deque>
#include <exception>

#include "cli/command.h"

namespace arbiter::cli {
namespace {

constexpr int kFailed = 1;
constexpr int kMisused = 2;

struct Entry {
  const char* name;
  const char* summary;
  std::unique_ptr<Command> (*make)();
  bool reads_environment = false;
};

constexpr std::array kEntries{
    Entry{"up", "Run the whole platform, with a Redis of its own", up_command, true},
    Entry{"serve", "Run one service", serve_command, true},
    Entry{"settings", "List every setting of `up` and `serve`, as Markdown", settings_command},
    Entry{"admin", "Call the operator API", admin_command},
    Entry{"audit", "Recompute every balance and rating, and check every receipt", audit_command},
    Entry{"simulate", "Run the pairing and rating code on made-up players, in virtual time",
          simulate_command},
    Entry{"play", "Join the queue and play in the terminal", play_command},
    Entry{"demo", "Play a PGN file's games through the public API", demo_command},
    Entry{"verify", "Check a receipt, a proof or an abort record, with no server", verify_command},
    Entry{"replay", "Replay a PGN file and say how each game ends", replay_command},
    Entry{"perft", "Count the move sequences from a position", perft_command},
    Entry{"bench", "Measure moves a second and latency, beside a bare gRPC echo", bench_command},
    Entry{"echo-server", "", echo_server_command},
};

// A command, joined to the parser.
class Subcommand {
 public:
  Subcommand(CLI::App& app, const Entry& entry)
      : entry_(entry), command_(entry.make()), parser_(app.add_subcommand(entry.name, entry.summary)) {
    if (*entry.summary == '\0') parser_->group("");
    if (entry.reads_environment)
      parser_->footer("Each --some-option can also be set as ARBITER_SOME_OPTION.");
    command_->declare(table_);
    for (const config::Option& option : table_.options()) flags_.push_back(add(option));
  }

  bool chosen() const { return parser_->parsed(); }

  int run() {
    if (const Status read = read_options(); !read.ok()) return fail(read, kMisused);
    const Status outcome = command_->run();
    return outcome.ok() ? 0 : fail(outcome, kFailed);
  }

 private:
  CLI::Option* add(const config::Option& option) {
    using Kind = config::Option::Kind;
    const std::string name = option.kind == Kind::kArgument ? option.name : "--" + option.name;
    const std::string help = option.default_text.empty()
                                 ? option.help
                                 : fmt::format("{} (default: {})", option.help, option.default_text);
    if (option.kind == Kind::kSwitch) return parser_->add_flag(name, help)->take_last();
    return parser_->add_option(name, help)->type_name(option.value_name)->required(option.required);
  }

  Status read_options() const {
    if (entry_.reads_environment) TRY_OK(table_.read_environment());
    for (std::size_t i = 0; i < flags_.size(); ++i) {
      if (flags_[i]->count() == 0) continue;
      TRY_OK(located(flags_[i]->get_name(), table_.options()[i].set(flags_[i]->results().back())));
    }
    return OkStatus();
  }

  int fail(const Status& error, int code) const {
    std::fflush(stdout);
    fmt::print(stderr, "arbiter {}: {}\n", entry_.name, message_of(error));
    return code;
  }

  const Entry& entry_;
  std::unique_ptr<Command> command_;
  CLI::App* parser_;
  config::Table table_;
  std::vector<CLI::Option*> flags_;
};

int run(int argc, char** argv) {
  CLI::App app("Arbiter: the backend of an online chess platform", "arbiter");
  app.require_subcommand(0, 1);
  std::deque<Subcommand> subcommands;
  for (const Entry& entry : kEntries) subcommands.emplace_back(app, entry);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kMisused;
  }
  for (Subcommand& subcommand : subcommands) {
    if (subcommand.chosen()) return subcommand.run();
  }
  fmt::print(stderr, "{}", app.help());
  return kMisused;
}

}  // namespace
}  // namespace arbiter::cli

int main(int argc, char** argv) {
  try {
    return arbiter::cli::run(argc, argv);
  } catch (const std::exception& fault) {
    std::fprintf(stderr, "arbiter: %s\n", fault.what());
    return arbiter::cli::kFailed;
  }
}
