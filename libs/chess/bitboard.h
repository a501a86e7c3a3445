// A set of squares in one machine word.
#pragma once

#include <bit>
#include <cstdint>

#include "libs/chess/square.h"

namespace arbiter::chess {

class Bitboard {
 public:
  // Visits the squares from a1 to h8.
  struct Iterator {
    std::uint64_t rest;

    constexpr Square operator*() const { return Square(std::countr_zero(rest)); }
    constexpr void operator++() { rest &= rest - 1; }
    bool operator==(const Iterator&) const = default;
  };

  constexpr Bitboard() = default;
  constexpr explicit Bitboard(std::uint64_t bits) : bits_(bits) {}
  constexpr explicit Bitboard(Square square) : bits_(std::uint64_t{1} << square.index()) {}

  static constexpr Bitboard file(int file) { return Bitboard(std::uint64_t{0x0101010101010101} << file); }
  static constexpr Bitboard rank(int rank) { return Bitboard(std::uint64_t{0xff} << (8 * rank)); }

  constexpr std::uint64_t bits() const { return bits_; }
  constexpr bool any() const { return bits_ != 0; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool several() const { return (bits_ & (bits_ - 1)) != 0; }
  constexpr bool has(Square square) const { return ((bits_ >> square.index()) & 1) != 0; }
  constexpr int count() const { return std::popcount(bits_); }

  // The set must not be empty.
  constexpr Square first() const { return *begin(); }

  // Every square moved by `step`. Squares wrap from one side of the board to the other.
  constexpr Bitboard shifted(int step) const { return Bitboard(step > 0 ? bits_ << step : bits_ >> -step); }

  constexpr Iterator begin() const { return {bits_}; }
  constexpr Iterator end() const { return {0}; }

  constexpr Bitboard operator~() const { return Bitboard(~bits_); }
  constexpr Bitboard operator&(Bitboard other) const { return Bitboard(bits_ & other.bits_); }
  constexpr Bitboard operator|(Bitboard other) const { return Bitboard(bits_ | other.bits_); }
  constexpr Bitboard operator^(Bitboard other) const { return Bitboard(bits_ ^ other.bits_); }
  constexpr Bitboard& operator&=(Bitboard other) { return *this = *this & other; }
  constexpr Bitboard& operator|=(Bitboard other) { return *this = *this | other; }
  constexpr Bitboard& operator^=(Bitboard other) { return *this = *this ^ other; }
  bool operator==(const Bitboard&) const = default;

 private:
  std::uint64_t bits_ = 0;
};

inline constexpr Bitboard kEverySquare = ~Bitboard();
inline constexpr Bitboard kDarkSquares{std::uint64_t{0xaa55aa55aa55aa55}};
inline constexpr Bitboard kBackRanks = Bitboard::rank(0) | Bitboard::rank(7);

}  // namespace arbiter::chess
