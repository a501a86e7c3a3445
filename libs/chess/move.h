// One move of one side.
#pragma once

#include "libs/chess/piece.h"
#include "libs/chess/square.h"

namespace arbiter::chess {

// Castling is the king's move of two squares.
struct Move {
  Square from;
  Square to;
  Role role;
  Role lands_as;  // differs from `role` only in a promotion

  constexpr bool promotes() const { return lands_as != role; }
  constexpr bool castles() const { return role == Role::kKing && (to == from + 2 || to == from - 2); }
  bool operator==(const Move&) const = default;
};

}  // namespace arbiter::chess
