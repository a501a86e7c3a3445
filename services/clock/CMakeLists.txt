arbiter_library(clock_service PUBLIC arbiter::service)
