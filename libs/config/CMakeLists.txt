arbiter_library(config PUBLIC arbiter::base PRIVATE absl::strings tomlplusplus::tomlplusplus)
