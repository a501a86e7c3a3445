arbiter_test(unit base arbiter::base)
