arbiter_library(simulate PUBLIC arbiter::pairing_service arbiter::rating_service PRIVATE arbiter::fairdraw)
