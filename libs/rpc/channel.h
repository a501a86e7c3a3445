// The client side of gRPC.
#pragma once

#include <memory>
#include <string>

#include "libs/async/task.h"
#include "libs/base/status.h"
#include "libs/rpc/call.h"
#include "libs/rpc/method.h"

struct grpc_channel;

namespace arbiter::rpc {

// The responses of a server stream. Destroying it cancels the call; no read() may be waiting then.
class Reader {
 public:
  struct State;
  explicit Reader(std::unique_ptr<State> state);
  Reader(Reader&&) noexcept;
  ~Reader();

  // True with the next response, false at a clean end, or the error that ended the stream.
  Task<StatusOr<bool>> read(Message& response);

  // Makes a waiting read() return CANCELLED.
  void cancel();

 private:
  std::unique_ptr<State> state_;
};

struct ChannelOptions {
  // Sent in place of each call's own bearer.
  std::string credential;
  // Whether a call waits, up to its deadline, for a server that cannot be reached yet.
  bool wait_for_server = false;
};

class Channel {
 public:
  // `target` is HOST:PORT or any gRPC name. Calls are spread over all the addresses that it resolves to.
  explicit Channel(std::string target, ChannelOptions options = {});
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel();

  const std::string& target() const { return target_; }

  template <class Response, class Request>
  Task<StatusOr<Response>> call(const Call& call, const Request& request) {
    Response response;
    CO_TRY_OK(co_await unary(method_of<Request, Response>(), call, request, response));
    co_return response;
  }

  // A stream has no deadline.
  template <class Response, class Request>
  Reader watch(const Call& call, const Request& request) {
    return open(method_of<Request, Response>(), call, request);
  }

 private:
  Task<Status> unary(const Method& method, const Call& call, const Message& request, Message& response);
  Reader open(const Method& method, const Call& call, const Message& request);
  std::unique_ptr<Reader::State> begin(const Method& method, const Call& call, const Message& request);

  std::string target_;
  ChannelOptions options_;
  grpc_channel* channel_;
};

}  // namespace arbiter::rpc
