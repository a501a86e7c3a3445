arbiter_library(chess PUBLIC arbiter::base PRIVATE absl::strings)
