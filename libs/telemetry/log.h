// Structured logs: one JSON object a line, on standard error.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "libs/base/status.h"

namespace arbiter::telemetry {

enum class Level : std::uint8_t { kDebug, kInfo, kWarn, kError };

using Fields = std::initializer_list<std::pair<std::string_view, std::string_view>>;

void set_log_level(Level level);
bool logs(Level level);

// The log of one service.
class Log {
 public:
  explicit Log(std::string service) : service_(std::move(service)) {}

  // `request_id` ties together the lines that one request causes in every service. It may be empty.
  void write(Level level, std::string_view request_id, std::string_view message, Fields fields = {}) const;

  // A warning, unless `status` is OK.
  void failure(std::string_view request_id, std::string_view message, const Status& status) const;

 private:
  std::string service_;
};

}  // namespace arbiter::telemetry
