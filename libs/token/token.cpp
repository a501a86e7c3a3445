#include "libs/token/token.h"

#include "libs/base/reasons.h"
#include "libs/base/text.h"
#include "libs/crypto/crypto.h"

namespace arbiter::token {
namespace {

constexpr std::string_view kPrefix = "arb1.";

}  // namespace

std::string issue(const Bytes32& key, const Claims& claims) {
  const std::string body = fmt::format("{}{}.{}", kPrefix, claims.player.text(), unix_millis(claims.expires));
  return body + '.' + crypto::authenticate(key, body).hex();
}

StatusOr<Claims> check(const Bytes32& key, std::string_view token) {
  const std::size_t seal = token.rfind('.');
  std::string_view body = token.substr(0, seal);
  if (!body.starts_with(kPrefix) ||
      !crypto::same_secret(token.substr(seal + 1), crypto::authenticate(key, body).hex())) {
    return reason::kBadToken("the token is not one that this server issued");
  }
  body.remove_prefix(kPrefix.size());
  const std::size_t dot = body.rfind('.');
  const auto expires = static_cast<std::int64_t>(parse_unsigned(body.substr(dot + 1)).value_or(0));
  return Claims{PlayerId(std::string(body.substr(0, dot))), from_unix_millis(expires)};
}

}  // namespace arbiter::token
