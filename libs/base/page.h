// The size of a page of any list.
#pragma once

#include <cstdint>

#include "libs/base/reasons.h"

namespace arbiter {

inline StatusOr<std::uint32_t> page_size(std::uint32_t asked) {
  constexpr std::uint32_t kUsual = 50;
  constexpr std::uint32_t kLargest = 200;
  if (asked > kLargest) return reason::kBadRequest("page_size is {}, and the limit is {}", asked, kLargest);
  return asked == 0 ? kUsual : asked;
}

}  // namespace arbiter
