arbiter_library(fairdraw PUBLIC arbiter::crypto)
