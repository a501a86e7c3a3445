#include "libs/rpc/call.h"

#include "libs/crypto/crypto.h"

namespace arbiter::rpc {

Call Call::fresh() { return {.trace_id = crypto::secure_random().id()}; }

}  // namespace arbiter::rpc
