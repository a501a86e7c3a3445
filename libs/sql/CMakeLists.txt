arbiter_library(sql PUBLIC arbiter::async PRIVATE Boost::headers PkgConfig::pq SQLite::SQLite3)
