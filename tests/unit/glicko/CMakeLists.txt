arbiter_test(unit glicko arbiter::glicko)
