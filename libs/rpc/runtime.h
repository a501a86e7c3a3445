// The poller of a loop that carries gRPC: `async::Loop loop(rpc::make_poller());`
// Channels and servers belong to the loop of the thread that makes them, and must be destroyed before it.
#pragma once

#include <memory>

#include "libs/async/loop.h"

namespace arbiter::rpc {

std::unique_ptr<async::Poller> make_poller();

}  // namespace arbiter::rpc
