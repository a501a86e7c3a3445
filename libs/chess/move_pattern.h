// What a written move says, before any position is consulted.
#pragma once

#include <optional>
#include <string_view>

#include "libs/chess/bitboard.h"
#include "libs/chess/castling.h"
#include "libs/chess/move.h"

namespace arbiter::chess {

struct MovePattern {
  std::optional<Wing> castling;  // if set, nothing else is
  std::optional<Role> role;      // unset in coordinates, which may move any piece
  Bitboard from = kEverySquare;
  Square to{0};
  std::optional<Role> promotion;

  // A pattern with no promotion matches all four.
  bool matches(Move move) const;
};

// The letter b is both a file and a bishop, so text in the wrong case can have a second reading.
struct MoveReadings {
  MovePattern first;
  std::optional<MovePattern> as_bishop;
  bool first_is_standard = false;  // the text is a pawn capture in exact SAN, such as bxc3
};

// Nothing if the text is not a move in any position.
std::optional<MoveReadings> parse_move(std::string_view text);

}  // namespace arbiter::chess
