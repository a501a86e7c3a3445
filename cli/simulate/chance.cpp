#include "cli/simulate/chance.h"

#include <cmath>
#include <numbers>

namespace arbiter::simulate {

void Chance::fill(std::span<unsigned char> out) {
  std::uint64_t word = 0;
  for (std::size_t i = 0; i < out.size(); ++i, word >>= 8) {
    if (i % sizeof word == 0) word = engine_();
    out[i] = static_cast<unsigned char>(word);
  }
}

// With 64 bits behind it, the remainder's bias is under one part in 2^32.
std::uint32_t Chance::below(std::uint32_t bound) { return static_cast<std::uint32_t>(engine_() % bound); }

double Chance::unit() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }

double Chance::normal() {
  const double radius = std::sqrt(2 * exponential());
  return radius * std::cos(2 * std::numbers::pi * unit());
}

double Chance::exponential() { return -std::log(1 - unit()); }

Millis Chance::between(Millis least, Millis most) {
  return least + Millis(below(static_cast<std::uint32_t>((most - least).count()) + 1));
}

}  // namespace arbiter::simulate
