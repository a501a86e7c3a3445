// The queue's values to and from the bytes that Redis holds. No bytes at all read as the empty value.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "services/pairing/standing.h"

namespace arbiter::pairing {

std::string encode_standing(const Standing& standing);
StatusOr<Standing> decode_standing(const PlayerId& player, const std::string& bytes);

std::string encode_meetings(const std::vector<Instant>& meetings);
StatusOr<std::vector<Instant>> decode_meetings(const std::string& bytes);

std::string encode_pause(const std::string& why);
StatusOr<std::optional<std::string>> decode_pause(const std::string& bytes);

}  // namespace arbiter::pairing
