arbiter_test(unit timecontrol arbiter::timecontrol)
