// Page tokens: where a page ended, tied to the list that it was a page of.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "libs/base/status.h"

namespace arbiter::rating {

// A token hides nothing and proves nothing: it holds only numbers that anyone may know, and one made up can
// only start a public list at another place.
std::string write_token(std::string_view list, const std::vector<std::int64_t>& place);

// The place in a token of that list, which is `count` numbers.
StatusOr<std::vector<std::int64_t>> read_token(std::string_view token, std::string_view list,
                                               std::size_t count);

}  // namespace arbiter::rating
