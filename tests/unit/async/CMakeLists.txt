arbiter_test(unit async arbiter::async)
