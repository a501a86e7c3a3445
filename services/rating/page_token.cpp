#include "services/rating/page_token.h"

#include <charconv>

#include "libs/base/bytes.h"
#include "libs/base/reasons.h"
#include "libs/base/text.h"
#include "libs/crypto/crypto.h"

namespace arbiter::rating {
namespace {

constexpr std::size_t kDigits = 16;
constexpr std::size_t kChecksumDigits = 8;

}  // namespace

std::string write_token(std::string_view list, const std::vector<std::int64_t>& place) {
  std::string token;
  for (const std::int64_t number : place) token += fmt::format("{:016x}", static_cast<std::uint64_t>(number));
  return token + crypto::sha256(token + std::string(list)).hex().substr(0, kChecksumDigits);
}

StatusOr<std::vector<std::int64_t>> read_token(std::string_view token, std::string_view list,
                                               std::size_t count) {
  std::vector<std::int64_t> place;
  for (std::string_view rest = token; place.size() < count && rest.size() >= kDigits;
       rest.remove_prefix(kDigits)) {
    std::uint64_t number = 0;
    const std::string_view digits = rest.substr(0, kDigits);
    std::from_chars(digits.data(), digits.data() + digits.size(), number, 16);
    place.push_back(static_cast<std::int64_t>(number));
  }
  // Whatever was misread, or is missing or left over, makes another token.
  if (place.size() == count && write_token(list, place) == token) return place;
  return reason::kBadRequest("the page_token {} is not a next_page_token of this list", excerpt(token));
}

}  // namespace arbiter::rating
