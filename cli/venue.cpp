#include "cli/venue.h"

#include <absl/strings/str_join.h>

#include <vector>

#include "libs/base/reasons.h"
#include "libs/base/text.h"
#include "services/gateway/service.h"

namespace arbiter::cli {
namespace {

Status check_address(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  const auto port = parse_unsigned(text.substr(colon + 1));
  const bool has_host = colon != std::string_view::npos && colon > 0;
  if (has_host && port && *port > 0 && *port < 65536 && text.find_first_of("/ ") == std::string_view::npos) {
    return OkStatus();
  }
  return reason::kBadRequest("{} is not HOST:PORT, as in 127.0.0.1:8081", excerpt(text));
}

}  // namespace

void declare_server(config::Table& table, std::string& address) {
  table.add({.name = "server",
             .value_name = "HOST:PORT",
             .help = "The server's gRPC port",
             .default_text = address.empty() ? "start a temporary server" : address,
             .set = [&address](std::string_view text) {
               address = text;
               return check_address(text);
             }});
}

Task<Status> Venue::open(std::string address) {
  if (address.empty()) {
    const std::vector<std::string> relaxed{"--ready-delay-min", "0s", "--ready-delay-max", "0s"};
    fmt::print(stderr, "Starting a temporary server, with the wait before pairing relaxed: {}\n",
               absl::StrJoin(relaxed, " "));
    std::vector<std::string> arguments{"up", "--host", "127.0.0.1", "--port", "0"};
    arguments.insert(arguments.end(), relaxed.begin(), relaxed.end());
    own_server_.emplace();
    CO_TRY_OK(co_await own_server_->start(arguments, interrupt_));
    address = own_server_->address(gateway::kGrpcOffset);
  }
  connection_.emplace(address);
  const Status opened = co_await connection_->open();
  if (opened.ok() || own_server_) co_return opened;
  co_return reason::kUnavailable(
      "cannot reach an Arbiter server at {}. Is it running? --server names its gRPC port, which is one above "
      "its HTTP port (8081 for a plain `arbiter up`).\n  The cause: {}",
      address, message_of(opened));
}

StatusOr<Terms> Venue::find_pool(std::string_view name) const {
  const StatusOr<Terms> wanted = Terms::parse(name);
  std::vector<std::string> offered;
  for (const Terms& pool : connection_->pools()) {
    const bool suits_a_guest = pool.variant == "standard" && pool.stake == Credits{};
    if (name.empty() ? suits_a_guest : wanted.ok() && pool == *wanted) return pool;
    offered.push_back(excerpt(pool.text()));
  }
  return reason::kUnknownPool("the server has no pool {}; it has {}",
                              name.empty() ? "of standard chess at stake 0" : excerpt(name),
                              offered.empty() ? "none" : absl::StrJoin(offered, ", "));
}

Task<Status> Venue::stage(client::Programme& programme, int games_at_once) {
  CO_TRY(const Terms pool, find_pool(""));
  const Interrupt::Reaction reaction(interrupt_, [this] { connection_->hang_up(); });
  client::Troupe troupe(*connection_, pool, programme);
  co_await troupe.perform(games_at_once);
  CO_TRY_OK(interrupt_.check());
  co_return own_server_ ? own_server_->check_running() : OkStatus();
}

}  // namespace arbiter::cli
