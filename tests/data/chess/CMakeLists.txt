arbiter_test(data chess arbiter::chess)
