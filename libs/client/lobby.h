// What a lobby means for its player.
#pragma once

#include <string>
#include <vector>

#include "arbiter/api/v1/queue.pb.h"

namespace arbiter::client {

// Whether the server has put the player back in the queue, with a ticket that awaits a fresh commitment.
bool put_back(const api::v1::Lobby& lobby);

// Sentences on what took the player's ticket or game away, and on what keeps them from another. There may be
// none.
std::vector<std::string> why_not_queued(const api::v1::Lobby& lobby);

}  // namespace arbiter::client
