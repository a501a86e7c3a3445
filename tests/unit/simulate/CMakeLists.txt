arbiter_test(unit simulate arbiter::simulate)
