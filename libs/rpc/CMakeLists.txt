arbiter_library(rpc
  PUBLIC arbiter::async arbiter::protos arbiter::telemetry
  PRIVATE arbiter::crypto arbiter::http absl::strings absl::synchronization PkgConfig::grpc)
