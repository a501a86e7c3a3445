#include "libs/chess/pgn_tag.h"

#include "libs/chess/ascii.h"

namespace arbiter::chess {

std::optional<std::string_view> find_tag(const PgnTags& tags, std::string_view name) {
  for (const PgnTag& tag : tags) {
    if (equal_in_any_case(tag.name, name)) return tag.value;
  }
  return {};
}

}  // namespace arbiter::chess
