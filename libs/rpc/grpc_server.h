// Serves a router over gRPC.
#pragma once

#include <memory>
#include <string>

#include "libs/async/scope.h"
#include "libs/base/status.h"
#include "libs/rpc/router.h"

struct grpc_server;

namespace arbiter::rpc {

// With brackets around an IPv6 address.
inline std::string host_port(const std::string& host, int port) {
  return (host.find(':') == std::string::npos ? host : "[" + host + "]") + ":" + std::to_string(port);
}

class GrpcServer {
 public:
  // Listens on `address`: HOST:PORT, or any address that gRPC knows. With an empty one it serves only the
  // sockets that it adopts. Its owner awaits stop() before destroying it.
  static StatusOr<std::unique_ptr<GrpcServer>> start(Router& router, const std::string& address,
                                                     std::size_t message_limit);
  GrpcServer(const GrpcServer&) = delete;
  GrpcServer& operator=(const GrpcServer&) = delete;
  ~GrpcServer();

  int port() const { return port_; }

  // Takes over a connected socket from which nothing has been read.
  void adopt(int socket);

  // Takes no more calls, and gives those in progress a moment to finish.
  Task<void> stop();

 private:
  GrpcServer(Router& router, std::size_t message_limit);
  Task<void> serve_one();

  Router& router_;
  grpc_server* server_;
  int port_ = 0;
  bool stopping_ = false;
  async::Scope calls_;
};

}  // namespace arbiter::rpc
