arbiter_test(integration platform arbiter::server)
