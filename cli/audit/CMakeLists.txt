arbiter_library(audit PUBLIC arbiter::server PRIVATE arbiter::receipt)
