// What a game is played at. Its text names a pool, and is part of what a colour offer signs.
#pragma once

#include <chrono>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

#include "libs/base/status.h"

namespace arbiter {

struct Credits {
  std::int64_t amount = 0;
  auto operator<=>(const Credits&) const = default;
};

struct TimeControl {
  std::chrono::seconds base{};
  std::chrono::seconds increment{};
  bool operator==(const TimeControl&) const = default;
};

struct Terms {
  std::string variant;
  TimeControl time;
  Credits stake;

  // As in "standard 180+2 100".
  std::string text() const;
  static StatusOr<Terms> parse(std::string_view text);
  bool operator==(const Terms&) const = default;
};

}  // namespace arbiter
