arbiter_test(unit draw arbiter::draw_service arbiter::receipt)
