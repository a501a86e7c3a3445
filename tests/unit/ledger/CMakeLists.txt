arbiter_test(unit ledger arbiter::ledger_service)
