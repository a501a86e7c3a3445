// H(tag, a, b, …): SHA-256 over its arguments, each behind its length as 4 big-endian bytes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "libs/base/bytes.h"

namespace arbiter::fairdraw {

class Hash {
 public:
  explicit Hash(std::string_view tag) { add(tag); }

  Hash& add(std::string_view bytes);
  Hash& add(const Bytes32& value) { return add(value.view()); }
  // As 4 big-endian bytes.
  Hash& add_word(std::uint32_t word);

  Bytes32 finish() const;

 private:
  std::string input_;
};

}  // namespace arbiter::fairdraw
