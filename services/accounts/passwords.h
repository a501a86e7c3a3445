// Hashes passwords on a thread of its own, one at a time, so that a flood costs one core and 64 MiB at most.
#pragma once

#include <string>
#include <string_view>

#include "libs/async/worker.h"
#include "libs/base/status.h"

namespace arbiter::accounts {

class Passwords {
 public:
  // With that many waiting, a call fails at once with OVERLOADED.
  explicit Passwords(std::size_t backlog) : most_waiting_(backlog) {}

  Task<StatusOr<std::string>> hash(std::string_view password);

  // Nothing matches an empty hash, but it takes as long to say so.
  Task<StatusOr<bool>> matches(const std::string& hash, std::string_view password);

 private:
  Task<Status> run(const std::function<void()>& work);

  std::size_t most_waiting_;
  async::Worker worker_;
};

}  // namespace arbiter::accounts
