arbiter_library(receipt PUBLIC arbiter::wire PRIVATE arbiter::chess)
