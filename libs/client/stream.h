// A server stream that opens itself again when it breaks or falls silent.
#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "libs/client/connection.h"

namespace arbiter::client {

// When to stop waiting for something that the server owes. It is looked at with each heartbeat.
using Deadline = async::Steady::time_point;
inline constexpr Deadline kNever = Deadline::max();
inline constexpr Reason kWaitedTooLong{StatusCode::kAborted, "WAITED_TOO_LONG"};

class Stream {
 public:
  // Called for each opening, so that it can ask to resume from where its owner has got to.
  using Open = std::function<rpc::Reader(rpc::Channel&)>;

  Stream(Connection& connection, Open open) : connection_(connection), open_(std::move(open)) {}

  // The next response. The owner knows which is the last, so a stream that ends before it has broken.
  Task<Status> read(rpc::Message& response);

 private:
  Task<Status> read_once(rpc::Message& response);

  Connection& connection_;
  Open open_;
  std::optional<rpc::Reader> reader_;
};

}  // namespace arbiter::client
