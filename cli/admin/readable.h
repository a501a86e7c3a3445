// Any response, laid out for a person.
#pragma once

#include <string>

#include "libs/rpc/method.h"

namespace arbiter::cli {

// A line for each value, however deep it lies, then a table for each list. Empty text is left out, and all
// other text is escaped down to printable ASCII.
std::string readable(const rpc::Message& message);

}  // namespace arbiter::cli
