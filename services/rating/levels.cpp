#include "services/rating/levels.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <algorithm>

#include "libs/base/reasons.h"
#include "libs/base/text.h"

namespace arbiter::rating {

int Levels::level_at(std::int64_t played) const {
  return 1 + static_cast<int>(std::upper_bound(games.begin(), games.end(), played) - games.begin());
}

std::string Levels::text() const { return absl::StrJoin(games, ","); }

StatusOr<Levels> Levels::parse(std::string_view text) {
  constexpr unsigned long long kMostGames = 1'000'000;
  std::vector<std::string> parts = absl::StrSplit(std::string(text), ',');
  std::vector<std::int64_t> games;
  for (std::string& part : parts) {
    absl::StripAsciiWhitespace(&part);
    const auto number = parse_unsigned(part);
    if (!number || *number == 0 || *number > kMostGames)
      return reason::kBadRequest("{} is not a number of games from 1 to {}", excerpt(part), kMostGames);
    const auto next = static_cast<std::int64_t>(*number);
    if (!games.empty() && next <= games.back())
      return reason::kBadRequest("the numbers must rise, and {} comes after {}", next, games.back());
    games.push_back(next);
  }
  return Levels{std::move(games)};
}

}  // namespace arbiter::rating
