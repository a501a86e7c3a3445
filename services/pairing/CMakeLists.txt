arbiter_library(pairing_service PUBLIC arbiter::service)
