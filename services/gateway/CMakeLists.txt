arbiter_library(gateway_service PUBLIC arbiter::presence arbiter::service PRIVATE arbiter::http arbiter::token)
