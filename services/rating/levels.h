// The levels that rated games earn.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "libs/base/status.h"

namespace arbiter::rating {

struct Levels {
  // The rated games at which each level from 2 on is reached. They rise.
  std::vector<std::int64_t> games{10, 25, 50, 100, 250};

  int level_at(std::int64_t played) const;

  // As in "10,25,50".
  std::string text() const;
  static StatusOr<Levels> parse(std::string_view text);
};

}  // namespace arbiter::rating
