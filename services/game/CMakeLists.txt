arbiter_library(game_service PUBLIC arbiter::service)
