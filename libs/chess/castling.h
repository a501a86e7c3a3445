// The squares that castling involves.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "libs/chess/bitboard.h"

namespace arbiter::chess {

enum class Wing : std::uint8_t { kKingside, kQueenside };

inline constexpr std::array kWings{Wing::kKingside, Wing::kQueenside};

struct Castling {
  Square king_from;
  Square king_to;
  Square rook_from;
  Square rook_to;  // also the square that the king passes
};

constexpr Castling castling_of(Colour side, Wing wing) {
  const Square king(4, relative_rank(side, 0));
  return wing == Wing::kKingside ? Castling{king, king + 2, king + 3, king + 1}
                                 : Castling{king, king - 2, king - 4, king - 1};
}

constexpr Wing wing_of(Square square) { return square.file() >= 4 ? Wing::kKingside : Wing::kQueenside; }

constexpr std::string_view castling_san(Wing wing) { return wing == Wing::kKingside ? "O-O" : "O-O-O"; }

// The letter for that right in FEN.
constexpr char castling_letter(Colour side, Wing wing) {
  return (side == Colour::kWhite ? "KQ" : "kq")[wing == Wing::kKingside ? 0 : 1];
}

}  // namespace arbiter::chess
