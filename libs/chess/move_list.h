// The moves of one position, held without allocation.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>

#include "libs/chess/move.h"

namespace arbiter::chess {

class MoveList {
 public:
  // A valid position has no more force than promotion can give: nine queens, two each of rooks, bishops and
  // knights, and a king that may castle. This is what they could do if none were in another's way.
  static constexpr std::size_t kCapacity = 9 * 27 + 2 * 14 + 2 * 13 + 2 * 8 + 10;

  void push_back(Move move) {
    assert(size_ < kCapacity);
    moves_[size_++] = move;
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Move operator[](std::size_t index) const { return moves_[index]; }
  const Move* begin() const { return moves_.data(); }
  const Move* end() const { return moves_.data() + size_; }

 private:
  std::array<Move, kCapacity> moves_;
  std::size_t size_ = 0;
};

}  // namespace arbiter::chess
