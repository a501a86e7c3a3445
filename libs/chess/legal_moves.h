// The legal moves of a position, as a list.
#pragma once

#include "libs/chess/move_list.h"
#include "libs/chess/position.h"

namespace arbiter::chess {

MoveList legal_moves(const Position& position);

bool has_legal_move(const Position& position);

}  // namespace arbiter::chess
