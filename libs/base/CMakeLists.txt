arbiter_library(base PUBLIC absl::statusor fmt::fmt PRIVATE absl::cord absl::strings absl::time)
