// Commands and scripts, pipelined on one connection. The keys of one call share a hash tag.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "libs/async/signal.h"
#include "libs/redis/link.h"

namespace arbiter::redis {

class Client {
 public:
  explicit Client(Address address);

  // If the connection is lost the error is UNAVAILABLE, and the command may or may not have run.
  Task<StatusOr<Reply>> call(const Command& command);

  // `script` is Lua source that lives as long as the program.
  Task<StatusOr<Reply>> run(std::string_view script, const std::vector<std::string>& keys,
                            const std::vector<std::string>& arguments);

 private:
  Task<StatusOr<Reply>> send(std::span<const std::string_view> command);
  void answer(StatusOr<Reply> reply);

  std::deque<async::Slot<StatusOr<Reply>>*> waiting_;
  std::unordered_map<const char*, std::string> digests_;
  Link link_;
};

}  // namespace arbiter::redis
