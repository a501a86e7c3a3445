arbiter_library(pairing_service PUBLIC arbiter::presence arbiter::service)
