arbiter_library(draw_service PUBLIC arbiter::service PRIVATE arbiter::receipt)
