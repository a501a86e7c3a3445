// Forsyth-Edwards Notation, the text form of a setup.
#pragma once

#include <string>
#include <string_view>

#include "libs/base/status.h"
#include "libs/chess/setup.h"

namespace arbiter::chess {

inline constexpr std::string_view kInitialFen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

// Judges only the spelling, with reason::kBadFen. The two counters may be left out.
StatusOr<Setup> read_fen(std::string_view text);

std::string write_fen(const Setup& setup);

}  // namespace arbiter::chess
