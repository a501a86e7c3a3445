#include "libs/telemetry/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <array>
#include <memory>

#include "libs/base/text.h"

namespace arbiter::telemetry {
namespace {

spdlog::level::level_enum to_spdlog(Level level) {
  constexpr std::array kLevels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                               spdlog::level::err};
  return kLevels.at(static_cast<std::size_t>(level));
}

spdlog::logger& logger() {
  static spdlog::logger instance = [] {
    spdlog::logger made("arbiter", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made.set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v})", spdlog::pattern_time_type::utc);
    return made;
  }();
  return instance;
}

}  // namespace

void set_log_level(Level level) { logger().set_level(to_spdlog(level)); }

bool logs(Level level) { return logger().should_log(to_spdlog(level)); }

void Log::write(Level level, std::string_view request_id, std::string_view message, Fields fields) const {
  if (!logs(level)) return;
  std::string line = fmt::format(R"("service":{},"message":{})", json_string(service_), json_string(message));
  if (!request_id.empty()) line += R"(,"request_id":)" + json_string(request_id);
  for (const auto& [name, value] : fields)
    line += fmt::format(",{}:{}", json_string(name), json_string(value));
  logger().log(to_spdlog(level), spdlog::string_view_t(line));
}

void Log::failure(std::string_view request_id, std::string_view message, const Status& status) const {
  if (status.ok()) return;
  write(Level::kWarn, request_id, message, {{"reason", reason_of(status)}, {"error", message_of(status)}});
}

}  // namespace arbiter::telemetry
