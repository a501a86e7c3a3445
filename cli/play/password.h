// A player's password, which is never an argument: other users of the machine can read those.
#pragma once

#include <string>

#include "libs/base/status.h"

namespace arbiter::cli::play {

// From ARBITER_PASSWORD, or else typed on the terminal with no echo: twice, if it is `fresh`.
StatusOr<std::string> find_password(bool fresh);

}  // namespace arbiter::cli::play
