// Seeded randomness. The distributions are written out because the standard's differ between libraries.
#pragma once

#include <cstdint>
#include <random>

#include "libs/base/random.h"
#include "libs/base/time.h"

namespace arbiter::simulate {

class Chance final : public Random {
 public:
  // Streams of one seed are independent.
  Chance(std::uint32_t seed, std::uint32_t stream) : engine_(std::uint64_t{stream} << 32 | seed) {}

  void fill(std::span<unsigned char> out) override;
  std::uint32_t below(std::uint32_t bound) override;

  // From 0 to just under 1.
  double unit();
  bool happens(double probability) { return unit() < probability; }
  // With mean 0 and deviation 1.
  double normal();
  // With mean 1.
  double exponential();
  // Both ends included.
  Millis between(Millis least, Millis most);

 private:
  std::mt19937_64 engine_;
};

}  // namespace arbiter::simulate
