arbiter_library(accounts_service PUBLIC arbiter::service PRIVATE arbiter::token)
