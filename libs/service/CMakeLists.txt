arbiter_library(service PUBLIC arbiter::redis arbiter::rpc arbiter::rulebook arbiter::sql arbiter::wire)
