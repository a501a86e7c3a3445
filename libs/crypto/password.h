// Password hashes: Argon2id, in libsodium's text form, which carries its own salt and costs.
// Each call takes 64 MiB and tens of milliseconds, so neither belongs on the loop.
#pragma once

#include <string>
#include <string_view>

#include "libs/base/status.h"

namespace arbiter::crypto {

// Each fails only if the memory cannot be had.
StatusOr<std::string> hash_password(std::string_view password);
StatusOr<bool> password_matches(const std::string& hash, std::string_view password);

}  // namespace arbiter::crypto
