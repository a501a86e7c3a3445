arbiter_test(data draw arbiter::receipt arbiter::rpc)
