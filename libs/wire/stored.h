// Reading back a message that was stored.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "libs/base/reasons.h"

namespace arbiter::wire {

// The `format` of the stored messages that have one. A change that an older reader would misread raises it.
inline constexpr std::uint32_t kStoredFormat = 1;

template <class Message>
StatusOr<Message> read_stored(std::string_view bytes) {
  Message message;
  if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    return reason::kInternal("a stored {} is damaged", message.GetTypeName());
  }
  if constexpr (requires { message.format(); }) {
    if (message.format() != kStoredFormat) {
      return reason::kInternal("a stored {} has format {}, and this program knows format {}",
                               message.GetTypeName(), message.format(), kStoredFormat);
    }
  }
  return message;
}

}  // namespace arbiter::wire
