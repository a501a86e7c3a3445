arbiter_library(sql PUBLIC arbiter::async PRIVATE SQLite::SQLite3)
