// Messages as JSON. Fields keep the names that they have in the protos, and zero values are written.
#pragma once

#include <string>
#include <string_view>

#include "libs/base/status.h"
#include "libs/rpc/method.h"

namespace arbiter::rpc {

std::string to_json(const Message& message, bool indented = false);

// Takes field names in snake_case or lowerCamelCase. An unknown field, or one given twice, is an error.
Status from_json(std::string_view json, Message& message);

}  // namespace arbiter::rpc
