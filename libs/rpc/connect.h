// Serves a router over the Connect protocol: unary calls and server streams, as JSON or binary, on HTTP/1.1.
#pragma once

#include "libs/async/task.h"
#include "libs/http/server.h"
#include "libs/rpc/router.h"

namespace arbiter::rpc {

Task<void> serve_connect(Router& router, const http::Request& request, http::Responder& responder);

}  // namespace arbiter::rpc
