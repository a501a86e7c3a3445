arbiter_library(timecontrol PUBLIC arbiter::base)
