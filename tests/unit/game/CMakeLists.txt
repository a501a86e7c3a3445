arbiter_test(unit game arbiter::game_service)
