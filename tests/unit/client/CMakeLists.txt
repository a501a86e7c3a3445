arbiter_test(unit client arbiter::client arbiter::receipt)
