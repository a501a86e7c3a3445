// Options, each declared once. Its flag, variable, check, help line and default all follow from that.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "libs/base/status.h"
#include "libs/base/time.h"

namespace arbiter::config {

struct Option {
  enum class Kind : std::uint8_t { kValue, kSwitch, kArgument };

  Kind kind = Kind::kValue;
  std::string name;  // the flag is --name
  std::string value_name;
  std::string help;
  std::string default_text;
  std::function<Status(std::string_view)> set;
  bool required = false;

  // As in ARBITER_LOG_LEVEL.
  std::string variable() const;
};

// Each method binds an option to a value, which holds the default and must outlive the table.
class Table {
 public:
  Option& text(std::string name, std::string value_name, std::string help, std::string& value);
  Option& number(std::string name, std::string help, int& value, int least, int most);
  Option& real(std::string name, std::string help, double& value, double least, double most);
  // Written with a unit: 250ms, 30s, 5m, 24h, 7d.
  Option& duration(std::string name, std::string help, Millis& value, Millis least, Millis most);
  // One of `words`, in any letter case. `chosen` is given its index.
  Option& choice(std::string name, std::string help, std::vector<std::string> words, std::string usual,
                 std::function<void(std::size_t)> chosen);
  // on or off; also true, false, yes, no, 1 or 0.
  Option& on_off(std::string name, std::string help, bool& value);
  // A flag with no value.
  Option& toggle(std::string name, std::string help, bool& value);
  // Given by position, with no flag.
  Option& argument(std::string name, std::string help, std::string& value);
  Option& add(Option option);

  const std::vector<Option>& options() const { return options_; }

 private:
  std::vector<Option> options_;
};

// An error that names both settings, unless the first is at most the second.
Status in_order(std::string_view low_name, double low, std::string_view high_name, double high);
Status in_order(std::string_view low_name, Millis low, std::string_view high_name, Millis high);

std::string duration_text(Millis duration);
StatusOr<Millis> parse_duration(std::string_view text);

}  // namespace arbiter::config
