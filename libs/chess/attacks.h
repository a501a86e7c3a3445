// The squares that each kind of piece attacks.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "libs/chess/bitboard.h"
#include "libs/chess/piece.h"

namespace arbiter::chess {

// A slider is looked up one line at a time. A multiplication gathers the six inner squares of the line into
// an index, so the tables are small enough to be built by the compiler and to stay in the nearest cache.
struct AttackTables {
  template <class T>
  using BySquare = std::array<T, 64>;
  using ByBlockers = std::array<Bitboard, 64>;

  static constexpr std::size_t gather_files(Bitboard line) {
    return (line.bits() * Bitboard::file(1).bits()) >> 58;
  }
  // Each bit of the factor lifts one of a2 ... a7 into the top six bits.
  static constexpr std::size_t gather_ranks(Bitboard a_file) {
    return (a_file.bits() * 0x0004081020408000) >> 58;
  }

  BySquare<Bitboard> knight;
  BySquare<Bitboard> king;
  BySquare<Bitboard> rising;                // the diagonal parallel to a1-h8, less the square itself
  BySquare<Bitboard> falling;               // likewise for a8-h1
  BySquare<Bitboard> level;                 // likewise for the rank
  BySquare<Bitboard> straight;              // a rook's reach on an empty board
  std::array<ByBlockers, 8> files_reached;  // by the slider's file: whole files, to be cut to its line
  std::array<ByBlockers, 8> ranks_reached;  // by the slider's rank: squares of the a-file
  BySquare<BySquare<Bitboard>> between;
};

extern const AttackTables kAttackTables;

inline Bitboard knight_attacks(Square from) { return kAttackTables.knight[from.index()]; }
inline Bitboard king_attacks(Square from) { return kAttackTables.king[from.index()]; }

// What a bishop or a rook would attack on an empty board.
inline Bitboard diagonals_through(Square from) {
  return kAttackTables.rising[from.index()] | kAttackTables.falling[from.index()];
}
inline Bitboard straights_through(Square from) { return kAttackTables.straight[from.index()]; }

// The squares strictly between two that share a line, and none otherwise.
inline Bitboard between(Square a, Square b) { return kAttackTables.between[a.index()][b.index()]; }

// `line` is a rank or a diagonal through `from`.
inline Bitboard attacks_along(Bitboard line, Square from, Bitboard occupied) {
  return line & kAttackTables.files_reached[from.index() % 8][AttackTables::gather_files(occupied & line)];
}

inline Bitboard bishop_attacks(Square from, Bitboard occupied) {
  return attacks_along(kAttackTables.rising[from.index()], from, occupied) |
         attacks_along(kAttackTables.falling[from.index()], from, occupied);
}

inline Bitboard rook_attacks(Square from, Bitboard occupied) {
  const Bitboard a_file = Bitboard(occupied.bits() >> from.file()) & Bitboard::file(0);
  const Bitboard reached = kAttackTables.ranks_reached[from.index() / 8][AttackTables::gather_ranks(a_file)];
  return Bitboard(reached.bits() << from.file()) |
         attacks_along(kAttackTables.level[from.index()], from, occupied);
}

// West is toward the a-file, for both sides.
constexpr Bitboard pawn_attacks_west(Colour side, Bitboard pawns) {
  return (pawns & ~Bitboard::file(0)).shifted(forward(side) - 1);
}
constexpr Bitboard pawn_attacks_east(Colour side, Bitboard pawns) {
  return (pawns & ~Bitboard::file(7)).shifted(forward(side) + 1);
}
constexpr Bitboard pawn_attacks(Colour side, Bitboard pawns) {
  return pawn_attacks_west(side, pawns) | pawn_attacks_east(side, pawns);
}

Bitboard attacks(Piece piece, Square from, Bitboard occupied);

}  // namespace arbiter::chess
