#include "libs/base/reasons.h"
#include "libs/base/text.h"
#include "libs/redis/link.h"

namespace arbiter::redis {

StatusOr<Address> Address::parse(std::string_view text) {
  constexpr std::string_view kUnix = "unix:";
  constexpr std::string_view kScheme = "redis://";
  if (text.starts_with(kUnix) && text.size() > kUnix.size())
    return Address{std::string(text.substr(kUnix.size()))};
  if (text.starts_with(kScheme)) text.remove_prefix(kScheme.size());
  // The text is not shown, as it may hold a password.
  const auto refuse = [] {
    return reason::kBadRequest("Redis is named as HOST:PORT or unix:PATH, with no user");
  };
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos || colon == 0 || text.find_first_of("@/") != std::string_view::npos) {
    return refuse();
  }
  const auto port = parse_unsigned(text.substr(colon + 1));
  if (!port || *port == 0 || *port > 65535) return refuse();
  std::string_view host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  return Address{std::string(host), static_cast<int>(*port)};
}

}  // namespace arbiter::redis
