// Time and randomness that a test controls.
#pragma once

#include <random>

#include "libs/base/random.h"
#include "libs/base/time.h"

namespace arbiter::test {

inline constexpr Instant kNoon = from_unix_millis(1'767'268'800'000);

class ManualTime final : public TimeSource {
 public:
  Instant now() const override { return now_; }
  void advance(Millis span) { now_ += span; }

 private:
  Instant now_ = kNoon;
};

class SeededRandom final : public Random {
 public:
  explicit SeededRandom(std::uint32_t seed = 1) : engine_(seed) {}

  void fill(std::span<unsigned char> out) override {
    for (unsigned char& byte : out) byte = static_cast<unsigned char>(engine_());
  }
  std::uint32_t below(std::uint32_t bound) override {
    return std::uniform_int_distribution<std::uint32_t>(0, bound - 1)(engine_);
  }

 private:
  std::mt19937 engine_;
};

}  // namespace arbiter::test
