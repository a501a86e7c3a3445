// The [%clk h:mm:ss] command that a PGN comment may hold.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "libs/base/time.h"

namespace arbiter::chess {

// Also takes m:ss and fractions of a second. A clock that cannot be read is just a comment.
std::optional<Millis> find_clock(std::string_view comment);

// The whole comment, with its braces.
std::string clock_comment(Millis clock);

}  // namespace arbiter::chess
