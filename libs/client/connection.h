// A line to one server's public gRPC API, which any number of devices may share.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "libs/async/task.h"
#include "libs/base/bytes.h"
#include "libs/base/status.h"
#include "libs/base/terms.h"
#include "libs/rpc/channel.h"

namespace arbiter::client {

class Connection {
 public:
  // `patience` is how long a call or a stream goes on trying a server that does not answer.
  explicit Connection(const std::string& address, Millis patience = std::chrono::seconds(30))
      : channel_(address), patience_(patience) {}

  // Reads the server's pools and keys. It does not retry, so that a wrong address is told at once.
  Task<Status> open();

  // Sends the same request again after a transient error, so it must be one that is harmless to repeat.
  template <class Response, class Request>
  Task<StatusOr<Response>> call(const std::string& token, const Request& request) {
    Outage outage;
    while (true) {
      const rpc::Call attempt{.bearer = token};
      StatusOr<Response> response = co_await channel_.call<Response>(attempt, request);
      if (response.ok()) co_return response;
      CO_TRY_OK(co_await wait_out(outage, response.status()));
    }
  }

  const std::vector<Terms>& pools() const { return pools_; }

  // The keys that the server publishes.
  const std::vector<Bytes32>& keys() const { return keys_; }

  // Reads the keys anew unless this one is among them, as the server may have made it since.
  Task<Status> look_up_key(std::string_view hex);

  // Ends every stream and all retrying. A call still gets one try, so that a device can take its leave.
  void hang_up();
  bool hung_up() const { return hung_up_; }

  // How many transient errors have been met by trying again.
  std::uint64_t retries() const { return retries_; }

 private:
  friend class Stream;

  // An unbroken run of transient errors.
  struct Outage {
    std::uint32_t errors = 0;
    async::Steady::time_point began;
  };

  // Pauses before the next try, or gives the error that is final.
  Task<Status> wait_out(Outage& outage, Status error);
  Task<Status> read_keys();

  rpc::Channel channel_;
  Millis patience_;
  std::vector<Terms> pools_;
  std::vector<Bytes32> keys_;
  std::unordered_set<rpc::Reader*> reading_;
  std::uint64_t retries_ = 0;
  bool hung_up_ = false;
};

// What ends a wait once the connection has hung up.
inline constexpr Reason kHungUp{StatusCode::kCancelled, "HUNG_UP"};

}  // namespace arbiter::client
