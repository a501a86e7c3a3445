arbiter_library(glicko PUBLIC arbiter::base)
