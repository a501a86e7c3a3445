// The two sides of a game.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace arbiter {

enum class Colour : std::uint8_t { kWhite, kBlack };

constexpr Colour other(Colour colour) { return colour == Colour::kWhite ? Colour::kBlack : Colour::kWhite; }

constexpr std::string_view name_of(Colour colour) { return colour == Colour::kWhite ? "White" : "Black"; }

// One value for each case of a two-valued enum.
template <class Key, class T>
struct Both {
  std::array<T, 2> values{};

  constexpr T& operator[](Key key) { return values[static_cast<std::size_t>(key)]; }
  constexpr const T& operator[](Key key) const { return values[static_cast<std::size_t>(key)]; }
  bool operator==(const Both&) const = default;
};

template <class T>
using ByColour = Both<Colour, T>;

inline constexpr std::array kColours{Colour::kWhite, Colour::kBlack};

}  // namespace arbiter
