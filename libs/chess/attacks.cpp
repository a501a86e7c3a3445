#include "libs/chess/attacks.h"

#include <initializer_list>

namespace arbiter::chess {
namespace {

struct Direction {
  int files;
  int ranks;
};

constexpr bool on_board(int file, int rank) { return file >= 0 && file < 8 && rank >= 0 && rank < 8; }

// Walks both ways along a line, up to and including the first blocker.
constexpr Bitboard slide(Square from, Direction direction, Bitboard blockers = {}) {
  Bitboard reached;
  for (const int sign : {1, -1}) {
    for (int distance = sign;; distance += sign) {
      const int file = from.file() + distance * direction.files;
      const int rank = from.rank() + distance * direction.ranks;
      if (!on_board(file, rank)) break;
      reached |= Bitboard(Square(file, rank));
      if (blockers.has(Square(file, rank))) break;
    }
  }
  return reached;
}

// One step in each of four rotations of a direction.
constexpr Bitboard leap(Square from, Direction direction) {
  Bitboard reached;
  for (int turn = 0; turn < 4; ++turn) {
    const int file = from.file() + direction.files;
    const int rank = from.rank() + direction.ranks;
    if (on_board(file, rank)) reached |= Bitboard(Square(file, rank));
    direction = {-direction.ranks, direction.files};
  }
  return reached;
}

constexpr void fill_sliders(AttackTables& tables) {
  for (std::uint64_t inner = 0; inner < 64; ++inner) {
    const Bitboard on_rank(inner << 1);
    Bitboard on_file;
    for (const Square square : on_rank) on_file |= Bitboard(Square(0, square.file()));
    for (int place = 0; place < 8; ++place) {
      const auto row = static_cast<std::size_t>(place);
      tables.files_reached[row][AttackTables::gather_files(on_rank)] =
          Bitboard(slide(Square(place, 0), {1, 0}, on_rank).bits() * Bitboard::file(0).bits());
      tables.ranks_reached[row][AttackTables::gather_ranks(on_file)] =
          slide(Square(0, place), {0, 1}, on_file);
    }
  }
}

constexpr void fill_between(AttackTables& tables, Square from) {
  for (const Square neighbour : tables.king[from.index()]) {
    const Direction direction{neighbour.file() - from.file(), neighbour.rank() - from.rank()};
    Bitboard passed;
    for (int file = neighbour.file(), rank = neighbour.rank(); on_board(file, rank);
         file += direction.files, rank += direction.ranks) {
      tables.between[from.index()][Square(file, rank).index()] = passed;
      passed |= Bitboard(Square(file, rank));
    }
  }
}

constexpr AttackTables make_tables() {
  AttackTables tables{};
  for (const Square from : kEverySquare) {
    tables.knight[from.index()] = leap(from, {1, 2}) | leap(from, {2, 1});
    tables.king[from.index()] = leap(from, {1, 0}) | leap(from, {1, 1});
    tables.rising[from.index()] = slide(from, {1, 1});
    tables.falling[from.index()] = slide(from, {1, -1});
    tables.level[from.index()] = slide(from, {1, 0});
    tables.straight[from.index()] = slide(from, {1, 0}) | slide(from, {0, 1});
    fill_between(tables, from);
  }
  fill_sliders(tables);
  return tables;
}

}  // namespace

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): it is computed by the compiler
constinit const AttackTables kAttackTables = make_tables();

Bitboard attacks(Piece piece, Square from, Bitboard occupied) {
  switch (piece.role) {
    case Role::kPawn:
      return pawn_attacks(piece.colour, Bitboard(from));
    case Role::kKnight:
      return knight_attacks(from);
    case Role::kBishop:
      return bishop_attacks(from, occupied);
    case Role::kRook:
      return rook_attacks(from, occupied);
    case Role::kQueen:
      return bishop_attacks(from, occupied) | rook_attacks(from, occupied);
    case Role::kKing:
      return king_attacks(from);
  }
  return {};
}

}  // namespace arbiter::chess
