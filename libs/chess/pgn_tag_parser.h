// Reads one tag pair of a PGN header.
#pragma once

#include <optional>
#include <string_view>

#include "libs/chess/pgn_tag.h"

namespace arbiter::chess {

// Takes the tag off the front of `line`, which starts with its bracket, or leaves the line alone. Forgives
// quotes that are curly, single, missing or left unescaped inside the value.
std::optional<PgnTag> take_tag(std::string_view& line);

}  // namespace arbiter::chess
