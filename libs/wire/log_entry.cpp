#include "libs/wire/log_entry.h"

#include <fmt/compile.h>

#include <limits>

#include "libs/base/text.h"

namespace arbiter::wire {

std::optional<api::v1::GameEvent> take_event(game::v1::LogEntry& entry, std::uint32_t audience) {
  const auto index = static_cast<int>(audience);
  for (game::v1::LogEntry::Copy& copy : *entry.mutable_copies()) {
    if (index >= copy.numbers_size() || copy.numbers(index) == 0) continue;
    api::v1::GameEvent event = std::move(*copy.mutable_event());
    event.set_number(copy.numbers(index));
    event.set_cursor(fmt::format(FMT_COMPILE("{}-{:08x}"), event.number(), entry.token()));
    return event;
  }
  return std::nullopt;
}

std::optional<std::uint32_t> number_in_cursor(std::string_view cursor) {
  const std::size_t dash = cursor.find('-');
  const auto number = parse_unsigned(cursor.substr(0, dash));
  if (dash == std::string_view::npos || !number || *number == 0) return std::nullopt;
  if (*number > std::numeric_limits<std::uint32_t>::max()) return std::nullopt;
  return static_cast<std::uint32_t>(*number);
}

}  // namespace arbiter::wire
