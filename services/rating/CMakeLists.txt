arbiter_library(rating_service PUBLIC arbiter::service arbiter::glicko PRIVATE arbiter::crypto arbiter::variants)
