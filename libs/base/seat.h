// A player's place in a game's public order, which is fixed before their colour is.
#pragma once

#include <array>
#include <cstdint>

#include "libs/base/colour.h"

namespace arbiter {

enum class Seat : std::uint8_t { kFirst, kSecond };

template <class T>
using BySeat = Both<Seat, T>;

inline constexpr std::array kSeats{Seat::kFirst, Seat::kSecond};

constexpr Seat other(Seat seat) { return seat == Seat::kFirst ? Seat::kSecond : Seat::kFirst; }
constexpr int index_of(Seat seat) { return static_cast<int>(seat); }
constexpr Seat seat_at(std::uint32_t index) { return index == 0 ? Seat::kFirst : Seat::kSecond; }

constexpr Colour colour_of(Seat seat, Seat white) { return seat == white ? Colour::kWhite : Colour::kBlack; }
constexpr Seat seat_of(Colour colour, Seat white) { return colour == Colour::kWhite ? white : other(white); }

}  // namespace arbiter
