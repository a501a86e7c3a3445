arbiter_library(http PUBLIC arbiter::async PRIVATE Boost::headers)
