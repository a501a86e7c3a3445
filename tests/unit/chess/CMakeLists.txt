arbiter_test(unit chess arbiter::chess rapidcheck)
