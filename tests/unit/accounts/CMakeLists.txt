arbiter_test(unit accounts arbiter::accounts_service)
