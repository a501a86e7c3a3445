arbiter_library(async PUBLIC arbiter::base Threads::Threads)
