#include "libs/config/table.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "libs/base/reasons.h"
#include "libs/base/text.h"

namespace arbiter::config {
namespace {

constexpr std::array<std::pair<std::string_view, std::int64_t>, 5> kUnits{
    {{"d", 86'400'000}, {"h", 3'600'000}, {"m", 60'000}, {"s", 1000}, {"ms", 1}}};

}  // namespace

std::string duration_text(Millis duration) {
  if (duration == Millis(0)) return "0s";
  const auto [unit, size] = *std::find_if(
      kUnits.begin(), kUnits.end(), [&](const auto& each) { return duration.count() % each.second == 0; });
  return fmt::format("{}{}", duration.count() / size, unit);
}

StatusOr<Millis> parse_duration(std::string_view text) {
  const std::string clean = absl::AsciiStrToLower(std::string(text));
  const std::size_t split = std::min(clean.find_first_not_of("0123456789."), clean.size());
  const std::string written_unit(absl::StripAsciiWhitespace(clean.substr(split)));
  double count = 0;
  if (absl::SimpleAtod(clean.substr(0, split), &count) && count < 1e9) {
    if (count == 0 && written_unit.empty()) return Millis(0);
    for (const auto& [unit, size] : kUnits) {
      if (unit == written_unit) return Millis(std::llround(count * static_cast<double>(size)));
    }
  }
  return reason::kBadRequest("{} is not a time with a unit, such as 250ms, 30s, 5m, 24h or 7d",
                             excerpt(text));
}

Status in_order(std::string_view low_name, double low, std::string_view high_name, double high) {
  if (low <= high) return OkStatus();
  return reason::kBadRequest("{} ({}) is above {} ({})", low_name, low, high_name, high);
}

Status in_order(std::string_view low_name, Millis low, std::string_view high_name, Millis high) {
  if (low <= high) return OkStatus();
  return reason::kBadRequest("{} ({}) is above {} ({})", low_name, duration_text(low), high_name,
                             duration_text(high));
}

std::string Option::variable() const {
  std::string variable = "ARBITER_" + absl::AsciiStrToUpper(name);
  std::replace(variable.begin(), variable.end(), '-', '_');
  return variable;
}

Option& Table::add(Option option) { return options_.emplace_back(std::move(option)); }

Option& Table::text(std::string name, std::string value_name, std::string help, std::string& value) {
  return add({Option::Kind::kValue, std::move(name), std::move(value_name), std::move(help), value,
              [&value](std::string_view text) {
                value = text;
                return OkStatus();
              }});
}

Option& Table::number(std::string name, std::string help, int& value, int least, int most) {
  return add({Option::Kind::kValue, std::move(name), "N", std::move(help), std::to_string(value),
              [&value, least, most](std::string_view text) {
                if (absl::SimpleAtoi(std::string(text), &value) && value >= least && value <= most) {
                  return OkStatus();
                }
                return reason::kBadRequest("{} is not a whole number from {} to {}", excerpt(text), least,
                                           most);
              }});
}

Option& Table::real(std::string name, std::string help, double& value, double least, double most) {
  return add({Option::Kind::kValue, std::move(name), "X", std::move(help), fmt::format("{}", value),
              [&value, least, most](std::string_view text) {
                if (absl::SimpleAtod(std::string(text), &value) && value >= least && value <= most) {
                  return OkStatus();
                }
                return reason::kBadRequest("{} is not a number from {} to {}", excerpt(text), least, most);
              }});
}

Option& Table::duration(std::string name, std::string help, Millis& value, Millis least, Millis most) {
  return add({Option::Kind::kValue, std::move(name), "TIME", std::move(help), duration_text(value),
              [&value, least, most](std::string_view text) -> Status {
                TRY(value, parse_duration(text));
                if (value >= least && value <= most) return OkStatus();
                return reason::kBadRequest("{} is not from {} to {}", excerpt(text), duration_text(least),
                                           duration_text(most));
              }});
}

Option& Table::choice(std::string name, std::string help, std::vector<std::string> words, std::string usual,
                      std::function<void(std::size_t)> chosen) {
  std::string listed = absl::StrJoin(words, "|");
  return add({Option::Kind::kValue, std::move(name), listed, std::move(help), std::move(usual),
              [listed, words = std::move(words), chosen = std::move(chosen)](std::string_view text) {
                const auto found =
                    std::find(words.begin(), words.end(), absl::AsciiStrToLower(std::string(text)));
                if (found == words.end())
                  return reason::kBadRequest("{} is not one of {}", excerpt(text), listed);
                chosen(found - words.begin());
                return OkStatus();
              }});
}

Option& Table::on_off(std::string name, std::string help, bool& value) {
  return add({Option::Kind::kValue, std::move(name), "on|off", std::move(help), value ? "on" : "off",
              [&value](std::string_view text) {
                const std::string word = absl::AsciiStrToLower(std::string(text));
                value = word == "on";
                if (value || word == "off" || absl::SimpleAtob(word, &value)) return OkStatus();
                return reason::kBadRequest("{} is neither on nor off", excerpt(text));
              }});
}

Option& Table::toggle(std::string name, std::string help, bool& value) {
  return add(
      {Option::Kind::kSwitch, std::move(name), "", std::move(help), "", [&value](std::string_view text) {
         if (absl::SimpleAtob(std::string(text), &value)) return OkStatus();
         return reason::kBadRequest("{} is neither true nor false", excerpt(text));
       }});
}

Option& Table::argument(std::string name, std::string help, std::string& value) {
  Option& option = text(std::move(name), "", std::move(help), value);
  option.kind = Option::Kind::kArgument;
  return option;
}

}  // namespace arbiter::config
