// A position as lines of text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "libs/base/colour.h"

namespace arbiter::cli::play {

// With that side at the bottom, and White's men in capitals. There are no lines if `fen` cannot be read.
std::vector<std::string> diagram(std::string_view fen, Colour side);

}  // namespace arbiter::cli::play
