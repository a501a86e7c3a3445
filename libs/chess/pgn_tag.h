// A tag pair in the header of a PGN game.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace arbiter::chess {

struct PgnTag {
  std::string name;
  std::string value;  // plain text, without PGN's escapes
  bool operator==(const PgnTag&) const = default;
};

using PgnTags = std::vector<PgnTag>;

// The value of the first tag of that name, in any letter case.
std::optional<std::string_view> find_tag(const PgnTags& tags, std::string_view name);

}  // namespace arbiter::chess
