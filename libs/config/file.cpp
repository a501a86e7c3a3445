#include "libs/config/file.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <toml++/toml.h>

#include <algorithm>
#include <map>
#include <optional>

#include "libs/base/reasons.h"
#include "libs/base/text.h"

namespace arbiter::config {
namespace {

std::string normal_key(std::string_view written) {
  std::string key = absl::AsciiStrToLower(std::string(written));
  std::replace(key.begin(), key.end(), '_', '-');
  return key;
}

// The key that a line sets, if it plainly sets one.
std::optional<std::string> key_on_line(std::string_view text, std::size_t number) {
  const std::vector<std::string> lines = absl::StrSplit(std::string(text), '\n');
  if (number == 0 || number > lines.size()) return std::nullopt;
  const std::string& line = lines[number - 1];
  const std::size_t equals = line.find('=');
  std::string key = line.substr(0, equals);
  absl::StripAsciiWhitespace(&key);
  if (equals == std::string::npos || !is_plain_id(key)) return std::nullopt;
  return normal_key(key);
}

// The parser's description, less the part that repeats the file.
std::string cause_of(const toml::parse_error& error) {
  std::string_view cause = error.description();
  cause = cause.substr(0, cause.find(", saw "));
  const std::size_t colon = cause.find(": ");
  if (colon == std::string_view::npos) return std::string(cause);
  const std::string_view detail = cause.substr(colon + 2);
  const bool quotes_the_file =
      !detail.starts_with("expected ") && detail.find('\'') != std::string_view::npos;
  return std::string(quotes_the_file ? cause.substr(0, colon) : cause);
}

StatusOr<toml::table> parse_toml(std::string_view name, std::string_view text) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    const std::string subject = key_on_line(text, line).value_or("this line");
    if (error.description().find("cannot redefine") != std::string_view::npos) {
      return reason::kBadRequest("{}:{}: {} repeats an earlier key", name, line, subject);
    }
    return reason::kBadRequest(
        "{}:{}: {} is not valid TOML ({}). Write name = value, with text and times in quotes, as in \"30s\"",
        name, line, subject, cause_of(error));
  }
}

std::optional<std::string> text_of(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* whole = node.as_integer()) return fmt::format("{}", whole->get());
  if (const auto* real = node.as_floating_point()) return fmt::format("{}", real->get());
  return std::nullopt;
}

Status read_value(const toml::node& node, FileEntry& entry) {
  if (node.is_table() || node.is_array_of_tables()) {
    return reason::kBadRequest("{} is a section, and this file has none: write each setting as name = value",
                               excerpt(entry.key));
  }
  if (const auto* boolean = node.as_boolean()) {
    entry.shape = FileEntry::Shape::kBoolean;
    entry.value = boolean->get() ? "true" : "false";
  } else if (const toml::array* array = node.as_array()) {
    std::vector<std::string> items;
    for (const toml::node& item : *array) {
      const std::optional<std::string> text = text_of(item);
      if (!text) return reason::kBadRequest("{} may list only text and numbers", excerpt(entry.key));
      items.push_back(*text);
    }
    entry.shape = FileEntry::Shape::kList;
    entry.value = absl::StrJoin(items, ",");
  } else if (const std::optional<std::string> text = text_of(node)) {
    entry.value = *text;
  } else {
    return reason::kBadRequest("{} is given a date or a time of day, which no setting takes",
                               excerpt(entry.key));
  }
  return OkStatus();
}

}  // namespace

StatusOr<std::vector<FileEntry>> parse_file(std::string_view name, std::string_view text) {
  TRY(const toml::table table, parse_toml(name, text));
  std::multimap<std::size_t, std::pair<std::string_view, const toml::node*>> by_line;
  for (const auto& [key, node] : table) by_line.emplace(key.source().begin.line, std::pair(key.str(), &node));

  std::vector<FileEntry> entries;
  std::map<std::string, std::size_t> first_lines;
  for (const auto& [line, written] : by_line) {
    FileEntry entry{.place = fmt::format("{}:{}", name, line), .key = normal_key(written.first)};
    const auto [first, is_new] = first_lines.emplace(entry.key, line);
    if (!is_new) {
      return reason::kBadRequest("{}: {} repeats the key on line {}", entry.place, excerpt(written.first),
                                 first->second);
    }
    TRY_OK(located(entry.place, read_value(*written.second, entry)));
    entries.push_back(std::move(entry));
  }
  return entries;
}

}  // namespace arbiter::config
