// A 64-bit hash that is the same in every build, for values that are stored. It is not cryptographic.
#pragma once

#include <cstdint>

namespace arbiter::chess {

class Digest {
 public:
  // Each step is a bijection, so two inputs that differ in one word never collide. The constants are those
  // of the SplitMix64 generator.
  constexpr void add(std::uint64_t word) {
    value_ = (value_ ^ word) + 0x9e3779b97f4a7c15;
    value_ = (value_ ^ (value_ >> 30)) * 0xbf58476d1ce4e5b9;
    value_ = (value_ ^ (value_ >> 27)) * 0x94d049bb133111eb;
    value_ ^= value_ >> 31;
  }

  constexpr std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0;
};

}  // namespace arbiter::chess
