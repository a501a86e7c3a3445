// Makes retries harmless: a game remembers each seat's last few moves, and their other commands.
#pragma once

#include <string_view>

#include "libs/base/status.h"
#include "services/game/game.h"

namespace arbiter::game {

// `content` is the command in any one spelling.
Request describe_request(std::string_view id, std::string_view content);

// The earlier request with that id, or null. An id that was used for another command is an error.
StatusOr<const Request*> recall(const Game& game, Seat seat, const Request& request);

void remember(Game& game, Seat seat, Request request);

}  // namespace arbiter::game
