arbiter_library(redis PUBLIC arbiter::async arbiter::telemetry PRIVATE PkgConfig::hiredis)
