arbiter_library(telemetry PUBLIC arbiter::base PkgConfig::prometheus PRIVATE spdlog::spdlog)
