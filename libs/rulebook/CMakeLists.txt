arbiter_library(rulebook PUBLIC arbiter::config arbiter::protos)
