// All that a FEN says, not yet judged by any variant's rules.
#pragma once

#include <cstdint>
#include <optional>

#include "libs/chess/board.h"
#include "libs/chess/castling.h"
#include "libs/chess/move.h"

namespace arbiter::chess {

struct Setup {
  // No game reaches this under the fifty-move rule. Counters stop here, so every FEN we write can be read.
  static constexpr std::uint16_t kMaxCounter = 9999;

  Board board;
  Bitboard castling_rooks;  // the corners whose rooks keep their right
  Colour turn = Colour::kWhite;
  std::optional<Square> en_passant;  // where the capturing pawn would land
  std::uint16_t quiet_plies = 0;     // since the last capture or pawn move
  std::uint16_t move_number = 1;

  bool has_right(Colour side, Wing wing) const {
    return castling_rooks.has(castling_of(side, wing).rook_from);
  }

  bool is_capture(Move move) const {
    return board.occupied().has(move.to) || (move.role == Role::kPawn && en_passant == move.to);
  }

  // Moves the pieces and keeps the books, knowing nothing of check. After a double step the en passant square
  // is set if an enemy pawn stands ready.
  void apply(Move move);

  bool operator==(const Setup&) const = default;
};

inline void Setup::apply(Move move) {
  const Colour us = turn;
  const std::optional<Square> passed = en_passant;
  en_passant.reset();
  if (quiet_plies < kMaxCounter) ++quiet_plies;
  if (board.of(other(us)).has(move.to)) {
    board.clear(move.to);
    quiet_plies = 0;
  }
  board.lift(move.from, {us, move.role});
  board.put(move.to, {us, move.lands_as});
  castling_rooks &= ~(Bitboard(move.from) | Bitboard(move.to));

  if (move.role == Role::kPawn) {
    quiet_plies = 0;
    const Square behind = move.to - forward(us);
    if (passed == move.to) {
      board.lift(behind, {other(us), Role::kPawn});
    } else if (behind == move.from + forward(us) &&
               (pawn_attacks(us, Bitboard(behind)) & board.of(other(us), Role::kPawn)).any()) {
      en_passant = behind;
    }
  } else if (move.role == Role::kKing) {
    castling_rooks &= ~Bitboard::rank(relative_rank(us, 0));
    if (move.castles()) {
      const Castling castling = castling_of(us, wing_of(move.to));
      board.lift(castling.rook_from, {us, Role::kRook});
      board.put(castling.rook_to, {us, Role::kRook});
    }
  }
  if (us == Colour::kBlack && move_number < kMaxCounter) ++move_number;
  turn = other(us);
}

}  // namespace arbiter::chess
