arbiter_library(presence PUBLIC arbiter::redis)
