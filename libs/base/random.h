// Randomness, from a source that tests replace.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "libs/base/bytes.h"

namespace arbiter {

class Random {
 public:
  virtual ~Random() = default;

  virtual void fill(std::span<unsigned char> out) = 0;

  // Uniform from 0 to `bound` - 1.
  virtual std::uint32_t below(std::uint32_t bound) = 0;

  template <std::size_t Size>
  Bytes<Size> bytes() {
    Bytes<Size> value;
    fill(value.data);
    return value;
  }

  // 16 hex digits.
  std::string id() { return bytes<8>().hex(); }
};

}  // namespace arbiter
