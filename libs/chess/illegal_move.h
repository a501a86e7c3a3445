// Explains why no legal move fits what somebody wrote.
#pragma once

#include <string>

#include "libs/chess/move_pattern.h"
#include "libs/chess/position.h"

namespace arbiter::chess {

// As in "the pawn on e2 can go to e3 or e4".
std::string why_illegal(const Position& position, const MovePattern& pattern);

}  // namespace arbiter::chess
