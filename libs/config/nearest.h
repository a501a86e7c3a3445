// Guesses which name was meant.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace arbiter::config {

// The one of `names` that is most like `written`, in any letter case. Empty if there are none.
std::string nearest(std::string_view written, const std::vector<std::string>& names);

}  // namespace arbiter::config
