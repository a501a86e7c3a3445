arbiter_test(unit rating arbiter::rating_service)
