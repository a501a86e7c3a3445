arbiter_test(unit fairdraw arbiter::fairdraw)
