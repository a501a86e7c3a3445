#include "libs/chess/legal_moves.h"

#include "libs/chess/generator.h"

namespace arbiter::chess {
namespace {

struct AnyMove {
  Bitboard reached;

  void piece(Role /*role*/, Square /*from*/, Bitboard targets) { reached |= targets; }
  void pawns(int /*step*/, Bitboard targets) { reached |= targets; }
  void promotions(int /*step*/, Bitboard targets) { reached |= targets; }
};

}  // namespace

MoveList legal_moves(const Position& position) {
  MoveList moves;
  for_each_move(position, [&](Move move) { moves.push_back(move); });
  return moves;
}

bool has_legal_move(const Position& position) {
  AnyMove sink;
  generate(position, sink);
  return sink.reached.any();
}

}  // namespace arbiter::chess
