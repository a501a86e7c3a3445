// A game to and from the bytes that Redis holds.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "libs/base/status.h"
#include "services/game/game.h"
#include "services/game/views.h"

namespace arbiter::game {

std::string encode_table(const Table& table);
StatusOr<std::shared_ptr<const Table>> decode_table(std::string_view bytes);

std::string encode_state(const Game& game, const EventCounts& counts);
StatusOr<std::pair<Game, EventCounts>> decode_state(std::shared_ptr<const Table> table,
                                                    std::string_view bytes);

}  // namespace arbiter::game
