#include "libs/base/terms.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include <vector>

#include "libs/base/reasons.h"
#include "libs/base/text.h"

namespace arbiter {
namespace {

// With these bounds no clock or pot overflows, however long the game.
constexpr unsigned long long kLongestBase = 86'400;
constexpr unsigned long long kLongestIncrement = 180;
constexpr unsigned long long kHighestStake = 1'000'000'000'000;

}  // namespace

std::string Terms::text() const {
  return fmt::format("{} {}+{} {}", variant, time.base.count(), time.increment.count(), stake.amount);
}

StatusOr<Terms> Terms::parse(std::string_view text) {
  const std::vector<std::string> parts =
      absl::StrSplit(std::string(text), absl::ByAnyChar(" +"), absl::SkipEmpty());
  const auto refuse = [&] {
    return reason::kBadRequest(
        "{} is not of the form \"<variant> <base seconds>+<increment seconds> <stake>\", as in "
        "\"standard 180+2 0\"",
        excerpt(text));
  };
  if (parts.size() != 4 || !is_plain_id(parts[0], 20)) return refuse();
  const auto base = parse_unsigned(parts[1]);
  const auto increment = parse_unsigned(parts[2]);
  const auto stake = parse_unsigned(parts[3]);
  if (!base || !increment || !stake) return refuse();
  if (*base > kLongestBase || *increment > kLongestIncrement || *stake > kHighestStake) {
    return reason::kBadRequest("{} is past a limit: {} s of base time, {} s of increment, a stake of {}",
                               excerpt(text), kLongestBase, kLongestIncrement, kHighestStake);
  }
  return Terms{absl::AsciiStrToLower(parts[0]),
               {std::chrono::seconds(*base), std::chrono::seconds(*increment)},
               {static_cast<std::int64_t>(*stake)}};
}

}  // namespace arbiter
