// Turns a new pair into a game: who the players are, their offer, and the first stored state.
#pragma once

#include "libs/service/service.h"
#include "services/game/store.h"

namespace arbiter::game {

Task<StatusOr<v1::CreateGameResponse>> create_game(Environment& environment, Store& store,
                                                   const rpc::Call& call,
                                                   const v1::CreateGameRequest& request);

}  // namespace arbiter::game
