// Player tokens: "arb1.<player id>.<expiry, in Unix ms>.<HMAC of all that>". Checking one needs only the key.
#pragma once

#include <string>
#include <string_view>

#include "libs/base/bytes.h"
#include "libs/base/id.h"
#include "libs/base/status.h"
#include "libs/base/time.h"

namespace arbiter::token {

struct Claims {
  PlayerId player;
  Instant expires;
};

std::string issue(const Bytes32& key, const Claims& claims);

// It does not look at the time: what an expired token may still do is the caller's rule.
StatusOr<Claims> check(const Bytes32& key, std::string_view token);

}  // namespace arbiter::token
