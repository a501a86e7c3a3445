// A square of the board.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "libs/base/colour.h"

namespace arbiter::chess {

// Files and ranks count from 0, and squares in the order a1, b1 ... h8.
class Square {
 public:
  // Left unset, so that a list of moves costs nothing to make.
  Square() = default;
  constexpr explicit Square(int index) : index_(static_cast<std::uint8_t>(index)) {}
  constexpr Square(int file, int rank) : Square(rank * 8 + file) {}

  // From a lower-case name such as "e4".
  static constexpr std::optional<Square> named(std::string_view name) {
    if (name.size() != 2 || name[0] < 'a' || name[0] > 'h' || name[1] < '1' || name[1] > '8') return {};
    return Square(name[0] - 'a', name[1] - '1');
  }

  constexpr std::size_t index() const { return index_; }
  constexpr int file() const { return index_ % 8; }
  constexpr int rank() const { return index_ / 8; }
  constexpr char file_letter() const { return static_cast<char>('a' + file()); }
  constexpr char rank_digit() const { return static_cast<char>('1' + rank()); }
  std::string name() const { return {file_letter(), rank_digit()}; }

  // The result must be on the board.
  constexpr Square operator+(int step) const { return Square(index_ + step); }
  constexpr Square operator-(int step) const { return Square(index_ - step); }
  bool operator==(const Square&) const = default;

 private:
  std::uint8_t index_;
};

// A rank counted from that side's own edge: its pieces start on 0 and its pawns on 1.
constexpr int relative_rank(Colour side, int rank) { return side == Colour::kWhite ? rank : 7 - rank; }

// The step that takes a pawn of that side one square ahead.
constexpr int forward(Colour side) { return side == Colour::kWhite ? 8 : -8; }

}  // namespace arbiter::chess
