// Reading a game's log: the game service and the gateways pick an audience's event out of an entry alike.
#pragma once

#include <cstdint>
#include <optional>

#include "arbiter/game/v1/game.pb.h"

namespace arbiter::wire {

// With its number and cursor. Nothing if the entry is not for that audience.
std::optional<api::v1::GameEvent> take_event(game::v1::LogEntry& entry, std::uint32_t audience);

// The event number that a cursor names.
std::optional<std::uint32_t> number_in_cursor(std::string_view cursor);

}  // namespace arbiter::wire
