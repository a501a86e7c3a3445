// The stored form of a game of standard chess.
//
// Version 1, with numbers in little-endian order:
//   bytes  what
//   1      the version
//   8      the occupied squares, a1 in the lowest bit
//   16     four bits for each of them in turn, low bits first: the role, plus 8 for Black
//   1      the castling rights K, Q, k and q in bits 0 to 3; bit 4 is set if Black is to move
//   1      the en passant square, or 0
//   2      the plies since the last capture or pawn move
//   2      the move number
//   8n     the repetition keys since the last irreversible move
//   4      a checksum of all the above
#pragma once

#include "libs/base/status.h"
#include "libs/chess/game.h"
#include "libs/variants/variant.h"

namespace arbiter::variants::standard {

TrueState encode(const chess::Game& game);

// Whatever `encode` did not write is reason::kInternal. The message never shows the position.
StatusOr<chess::Game> decode(const TrueState& state);

}  // namespace arbiter::variants::standard
