#include "libs/config/sources.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <unistd.h>

#include <algorithm>
#include <functional>

#include "libs/base/reasons.h"
#include "libs/base/text.h"
#include "libs/config/file.h"
#include "libs/config/nearest.h"

namespace arbiter::config {
namespace {

constexpr std::string_view kPrefix = "ARBITER_";
constexpr std::string_view kFileOption = "config";
constexpr std::string_view kTestData = "ARBITER_TEST_DATA";
constexpr std::string_view kPlayersPassword = "ARBITER_PASSWORD";

// How a source writes an option's name.
using Spelling = std::function<std::string(const Option&)>;

const Option* find(const Table& table, const Spelling& spelling, std::string_view name) {
  for (const Option& option : table.options()) {
    if (option.kind != Option::Kind::kArgument && spelling(option) == name) return &option;
  }
  return nullptr;
}

// Null for a setting of `others` alone.
StatusOr<const Option*> look_up(const Table& table, const Table& others, const Spelling& spelling,
                                std::string_view name) {
  const Option* option = find(table, spelling, name);
  if (option || find(others, spelling, name)) return option;
  std::vector<std::string> names;
  for (const Table* each : {&table, &others}) {
    for (const Option& known : each->options()) {
      if (known.kind != Option::Kind::kArgument) names.push_back(spelling(known));
    }
  }
  return reason::kBadRequest("there is no setting {}; the nearest is {}", excerpt(name),
                             nearest(name, names));
}

Status set_from_file(const Option& option, const FileEntry& entry) {
  if (option.name == kFileOption) return reason::kBadRequest("a settings file cannot name another");
  const bool takes_boolean = option.kind == Option::Kind::kSwitch || option.value_name == "on|off";
  if (entry.shape == FileEntry::Shape::kBoolean && !takes_boolean) {
    return reason::kBadRequest("it takes {}, not true or false", option.value_name);
  }
  if (entry.shape == FileEntry::Shape::kList && option.value_name != "LIST") {
    return reason::kBadRequest("it takes one value, not a list");
  }
  if (entry.value.find('\0') != std::string::npos) return reason::kBadRequest("it cannot hold a zero byte");
  return option.set(entry.value);
}

// For each Service, such as arbiter-rules, Kubernetes sets ARBITER_RULES_SERVICE_HOST, …_SERVICE_PORT,
// …_SERVICE_PORT_GRPC, …_PORT_9110_TCP, …_PORT_9110_TCP_ADDR and the like. It also sets …_PORT=tcp://…, which
// only the value tells from our own ARBITER_PORT when the Service is named arbiter.
bool is_from_kubernetes(const std::string& name, const std::string& value) {
  const auto is_protocol = [](const std::string& word) {
    return word == "TCP" || word == "UDP" || word == "SCTP";
  };
  if (name.ends_with("_SERVICE_HOST")) return true;
  const std::vector<std::string> words = absl::StrSplit(name, '_');
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (words[i] != "PORT") continue;
    if (words[i - 1] == "SERVICE") return true;
    if (i + 2 < words.size() && parse_unsigned(words[i + 1]) && is_protocol(words[i + 2])) return true;
  }
  const std::size_t scheme = value.find("://");
  return words.back() == "PORT" && scheme != std::string::npos &&
         is_protocol(absl::AsciiStrToUpper(value.substr(0, scheme)));
}

}  // namespace

Variables environment_variables() {
  Variables variables;
  for (char* const* each = environ; *each; ++each) {
    const std::string_view setting = *each;
    const std::size_t equals = setting.find('=');
    if (setting.starts_with(kPrefix) && equals != std::string_view::npos) {
      variables.emplace(setting.substr(0, equals), setting.substr(equals + 1));
    }
  }
  return variables;
}

void declare_file(Table& table, std::string& path) {
  table.text(std::string(kFileOption), "FILE", "A TOML file of settings, whose keys are these names", path);
}

Status apply_file(const Table& table, const Table& others, std::string_view name, std::string_view text) {
  TRY(const std::vector<FileEntry> entries, parse_file(name, text));
  for (const FileEntry& entry : entries) {
    const StatusOr<const Option*> option = look_up(table, others, &Option::name, entry.key);
    if (!option.ok()) return located(entry.place, option.status());
    if (*option) TRY_OK(located(entry.place + ": " + entry.key, set_from_file(**option, entry)));
  }
  return OkStatus();
}

Status apply_variables(const Table& table, const Table& others, const Variables& variables) {
  for (const auto& [name, value] : variables) {
    if (name == kTestData || name == kPlayersPassword || is_from_kubernetes(name, value)) continue;
    const StatusOr<const Option*> option = look_up(table, others, &Option::variable, name);
    if (!option.ok()) return located("the environment", option.status());
    if (*option) TRY_OK(located(name, (*option)->set(value)));
  }
  return OkStatus();
}

}  // namespace arbiter::config
