arbiter_test(unit variants arbiter::variants arbiter::chess)
