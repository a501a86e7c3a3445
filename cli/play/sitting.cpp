#include "cli/play/sitting.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <array>

#include "libs/chess/unicode.h"

namespace arbiter::cli::play {
namespace {

using client::Match;

// Short enough that typing feels immediate.
constexpr Millis kTick{15};
constexpr std::chrono::seconds kTimeToHear{5};
constexpr std::string_view kWhatNext = "Type `again` for another game, or `quit`.";

struct GameCommand {
  std::string_view word;
  Task<Status> (Match::*send)();
  std::string_view help;
};

constexpr std::array kGameCommands{
    GameCommand{"draw", &Match::offer_draw, "offer a draw"},
    GameCommand{"accept", &Match::accept_draw, "accept your opponent's offer"},
    GameCommand{"decline", &Match::decline_draw, "decline it"},
    GameCommand{"resign", &Match::resign, "give the game up"},
    GameCommand{"abort", &Match::abort, "call the game off, until Black's first move"},
};

void tell_help(Terminal& terminal) {
  const auto tell = [&](std::string_view word, std::string_view help) {
    terminal.say(fmt::format("  {:<9}{}", word, help));
  };
  terminal.say("Type a move, as in e4, Nf3, O-O, e8=Q or e2e4, or one of these:");
  for (const GameCommand& command : kGameCommands) tell(command.word, command.help);
  tell("again", "queue for another game");
  tell("quit", "leave; a live game goes on, and --token brings you back to it");
}

}  // namespace

Task<Status> Sitting::run() {
  async::Scope ticking;
  ticking.repeat(kTick, [this] { return tick(); });
  round_.spawn(follow_round());
  while (true) {
    const std::optional<std::string> typed = co_await terminal_.next_line();
    if (!typed) break;
    const std::string line(absl::StripAsciiWhitespace(chess::plain_notation(*typed)));
    if (absl::AsciiStrToLower(line) == "quit") break;
    if (!line.empty()) co_await obey(line);
  }
  co_await await_round();
  stop();
  co_await ticking.stop();
  co_await round_.join();

  if (device_.queued()) {
    const Status left = co_await device_.leave();
    if (left.ok()) terminal_.say("You have left the queue.");
    outcome_.Update(located("cannot leave the queue", left));
  } else if (match_ && !match_->progress().over()) {
    terminal_.say("Your game goes on, and so does your clock. Come back to it with --token.");
  }
  co_return outcome_;
}

void Sitting::stop() {
  terminal_.close();
  connection_.hang_up();
}

Task<void> Sitting::follow_round() {
  commentary_.reset();
  match_.reset();
  Status status = co_await find_game();
  if (status.ok()) status = co_await follow_game();
  if (status.ok()) status = co_await check_record();
  advanced_.notify();
  if (connection_.hung_up()) co_return;
  if (client::kTicketGone.is(status)) {
    terminal_.say("You are no longer in the queue.");
  } else if (!status.ok()) {
    outcome_ = make_error(status.code(), reason_of(status), chess::printable(message_of(status)));
    stop();
    co_return;
  }
  terminal_.say(kWhatNext);
}

Task<Status> Sitting::find_game() {
  CO_TRY(const api::v1::Lobby lobby, co_await device_.lobby());
  time_.heard(lobby.server_time());
  if (lobby.game_id().empty()) {
    CO_TRY_OK(co_await device_.join(pool_));
    terminal_.say(fmt::format("Waiting for an opponent in {}. Type `help` for the commands.", pool_.text()));
  } else {
    terminal_.say("Resuming your game.");
  }
  CO_TRY(match_, co_await device_.await_match());
  commentary_.emplace(terminal_, *match_, time_);
  co_return OkStatus();
}

Task<Status> Sitting::follow_game() {
  CO_TRY(const std::uint32_t newest, co_await match_->newest_number());
  while (in_game()) {
    CO_TRY(const api::v1::GameEvent event, co_await match_->next());
    commentary_->tell(event, event.number() < newest);
    // A game that was taken over may be in another pool, which is then the one for `again`.
    if (event.has_paired()) {
      CO_TRY(pool_, Terms::parse(event.paired().offer().terms()));
    }
    advanced_.notify();
  }
  co_return OkStatus();
}

Task<Status> Sitting::check_record() {
  if (!match_->progress().settled->has_receipt()) {
    CO_TRY_OK(co_await match_->check_abort_record());
    terminal_.say("Abort record verified: it holds the offer that you were shown.");
    co_return OkStatus();
  }
  CO_TRY(const api::v1::Receipt receipt, co_await match_->receipt());
  terminal_.say(fmt::format("Receipt {} verified: the server's signature, the draw, {} plies and the result.",
                            receipt.game_id(), receipt.moves_size()));
  co_return OkStatus();
}

Task<void> Sitting::tick() {
  terminal_.poll();
  std::string status;
  if (in_game()) {
    status = commentary_->status();
  } else if (device_.queued()) {
    status = "In the queue";
  }
  terminal_.set_prompt(status.empty() ? "> " : status + " > ");
  co_return;
}

Task<void> Sitting::obey(const std::string& line) {
  const std::string word = absl::AsciiStrToLower(line);
  if (word == "help" || word == "?") {
    tell_help(terminal_);
  } else if (word == "again") {
    co_await await_round();
    if (round_.size() == 0) {
      round_.spawn(follow_round());
    } else {
      terminal_.say(match_ ? "Finish this game first." : "You are in the queue already.");
    }
  } else if (in_game()) {
    co_await send(word, line);
  } else if (round_.size() > 0 && !match_) {
    terminal_.say("There is no game yet. Type `quit` to leave the queue.");
  } else {
    terminal_.say(fmt::format("You have no game. {}", kWhatNext));
  }
}

Task<void> Sitting::send(const std::string& word, const std::string& line) {
  const auto* command = std::find_if(kGameCommands.begin(), kGameCommands.end(),
                                     [&](const GameCommand& each) { return each.word == word; });
  const std::uint32_t number = match_->progress().number;
  Task<Status> sending = command == kGameCommands.end() ? match_->move(line) : (*match_.*command->send)();
  const Status sent = co_await sending;
  if (!sent.ok()) {
    terminal_.say(fmt::format("{} ({}): {}", is_transient(sent) ? "Not confirmed" : "Refused",
                              reason_of(sent), message_of(sent)));
    co_return;
  }
  // The next line may have been written already, and is meant for the position after this one.
  bool heard = true;
  while (heard && round_.size() > 0 && match_->progress().number == number) {
    heard = co_await advanced_.wait_for(kTimeToHear);
  }
}

// A game that is over is a moment from its ratings and its receipt, which the player should not miss.
Task<void> Sitting::await_round() {
  bool heard = true;
  while (heard && round_.size() > 0 && match_ && match_->progress().over()) {
    heard = co_await advanced_.wait_for(kTimeToHear);
  }
}

}  // namespace arbiter::cli::play
