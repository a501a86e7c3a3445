// A settings file: TOML with no sections, read into the text that flags would have been given.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "libs/base/status.h"

namespace arbiter::config {

struct FileEntry {
  enum class Shape : std::uint8_t { kText, kBoolean, kList };

  // FILE:LINE
  std::string place;
  // In lower case, with dashes for underscores.
  std::string key;
  Shape shape = Shape::kText;
  // A list's items are joined by commas.
  std::string value;
};

// In the file's order, with no key twice. An error gives its line but never a value, which may be a secret.
StatusOr<std::vector<FileEntry>> parse_file(std::string_view name, std::string_view text);

}  // namespace arbiter::config
