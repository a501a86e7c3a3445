arbiter_library(wire PUBLIC arbiter::fairdraw arbiter::protos arbiter::timecontrol arbiter::variants)
