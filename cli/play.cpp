// `arbiter play`: joins the queue and plays in the terminal.
#include <absl/strings/ascii.h>

#include <algorithm>
#include <cstdio>

#include "cli/command.h"
#include "cli/play/sitting.h"
#include "cli/venue.h"
#include "libs/base/reasons.h"
#include "libs/chess/unicode.h"

namespace arbiter::cli {
namespace {

class Play final : public Command {
 public:
  void declare(config::Table& table) override {
    declare_server(table, server_);
    table.text("pool", "NAME", "The pool to join, as in \"standard 300+0 0\"", pool_).default_text =
        "the server's first";
    table.add({.name = "token",
               .value_name = "TOKEN",
               .help = "Come back as the player with this token, and resume their live game",
               .set = [this](std::string_view text) {
                 token_ = text;
                 absl::StripAsciiWhitespace(&token_);
                 if (!token_.empty() && std::all_of(token_.begin(), token_.end(), absl::ascii_isgraph)) {
                   return OkStatus();
                 }
                 return reason::kBadToken("a token is one word of plain ASCII, as `arbiter play` printed it");
               }});
  }

  Status run() override {
    return run_interruptible([this](Interrupt& interrupt) { return sit_down(interrupt); });
  }

 private:
  Task<Status> sit_down(Interrupt& interrupt) const {
    Venue venue(interrupt);
    CO_TRY_OK(co_await venue.open(server_));
    const Interrupt::Reaction signing_in(interrupt, [&venue] { venue.connection().hang_up(); });
    CO_TRY(Terms pool, venue.find_pool(pool_));
    client::Device device(venue.connection());
    if (token_.empty()) {
      CO_TRY_OK(co_await device.become_guest());
    } else {
      const Status signed_in = co_await device.sign_in(token_);
      CO_TRY_OK(located("--token", signed_in));
      CO_TRY(const api::v1::Lobby lobby, co_await device.lobby());
      // A ticket that is already waiting keeps its place, unless another pool was asked for.
      if (lobby.has_ticket() && pool_.empty()) {
        CO_TRY(pool, venue.find_pool(lobby.ticket().pool()));
      }
    }
    fmt::print("You are {}. To come back as this player:\n  arbiter play --server {} --token {}\n",
               chess::printable(device.username()), server_, chess::printable(device.token()));
    std::fflush(stdout);

    play::Sitting sitting(venue.connection(), device, pool);
    const Interrupt::Reaction playing(interrupt, [&sitting] { sitting.stop(); });
    co_return co_await sitting.run();
  }

  std::string server_ = "127.0.0.1:8081";
  std::string pool_;
  std::string token_;
};

}  // namespace

std::unique_ptr<Command> play_command() { return std::make_unique<Play>(); }

}  // namespace arbiter::cli
