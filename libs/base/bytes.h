// Fixed-size binary values, and their spelling as lower-case hex.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace arbiter {

std::string to_hex(std::string_view bytes);

// Nothing unless `text` is lower-case hex of even length.
std::optional<std::string> from_hex(std::string_view text);

template <std::size_t Size>
struct Bytes {
  static constexpr std::size_t kSize = Size;

  std::array<unsigned char, Size> data{};

  static std::optional<Bytes> from_raw(std::string_view raw) {
    if (raw.size() != Size) return std::nullopt;
    Bytes bytes;
    std::copy(raw.begin(), raw.end(), bytes.data.begin());
    return bytes;
  }
  static std::optional<Bytes> from_hex(std::string_view text) {
    const auto raw = arbiter::from_hex(text);
    return raw ? from_raw(*raw) : std::nullopt;
  }

  std::string_view view() const { return {reinterpret_cast<const char*>(data.data()), Size}; }
  std::string raw() const { return std::string(view()); }
  std::string hex() const { return to_hex(view()); }
  auto operator<=>(const Bytes&) const = default;
};

using Bytes32 = Bytes<32>;

}  // namespace arbiter
