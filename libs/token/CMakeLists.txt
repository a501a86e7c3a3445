arbiter_library(token PUBLIC arbiter::base PRIVATE arbiter::crypto)
