arbiter_library(gateway_service PUBLIC arbiter::service PRIVATE arbiter::http arbiter::token)
