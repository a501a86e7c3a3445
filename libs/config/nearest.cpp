#include "libs/config/nearest.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <cstddef>
#include <utility>

namespace arbiter::config {
namespace {

constexpr std::size_t kLongestCompared = 100;

// The fewest insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
std::size_t edits(std::string_view a, std::string_view b) {
  std::vector cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      const std::size_t replaced = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      cost[i][j] = std::min({replaced, cost[i - 1][j] + 1, cost[i][j - 1] + 1});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  }
  return cost[a.size()][b.size()];
}

}  // namespace

std::string nearest(std::string_view written, const std::vector<std::string>& names) {
  const std::string wanted = absl::AsciiStrToLower(std::string(written.substr(0, kLongestCompared)));
  const std::string stem = wanted.substr(std::min(wanted.find_first_not_of('-'), wanted.size()));
  // A part of a name, as "fsync" is of "redis-fsync", is far from it in edits but counts as two.
  const auto distance = [&](const std::string& name) {
    const std::string lower = absl::AsciiStrToLower(name);
    const std::size_t count = edits(wanted, lower);
    const bool is_part = stem.size() >= 3 && lower.find(stem) != std::string::npos;
    return std::pair(is_part ? std::min<std::size_t>(count, 2) : count, !is_part);
  };
  const auto best = std::min_element(names.begin(), names.end(),
                                     [&](const auto& a, const auto& b) { return distance(a) < distance(b); });
  return best == names.end() ? "" : *best;
}

}  // namespace arbiter::config
