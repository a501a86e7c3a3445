arbiter_library(chess PUBLIC arbiter::base)
