arbiter_library(process PUBLIC arbiter::async)
