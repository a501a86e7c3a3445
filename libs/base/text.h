// Other people's text, made safe to show.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace arbiter {

// In double quotes, cut to `limit` bytes, with all but printable ASCII escaped.
std::string excerpt(std::string_view text, std::size_t limit = 60);

// As a JSON string. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);

// Whether it is 1 to `limit` letters, digits and `-_.:`, and so safe in a key, a header or a log.
bool is_plain_id(std::string_view text, std::size_t limit = 64);

// Whether it is 1 to `limit` visible ASCII characters, with no space.
bool is_visible_ascii(std::string_view text, std::size_t limit);

// The whole of `text` as a decimal number with no sign.
std::optional<unsigned long long> parse_unsigned(std::string_view text);

}  // namespace arbiter
