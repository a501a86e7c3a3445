arbiter_test(unit config arbiter::config)
