arbiter_test(unit token arbiter::token)
