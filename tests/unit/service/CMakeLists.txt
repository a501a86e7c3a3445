arbiter_test(unit service arbiter::service)
