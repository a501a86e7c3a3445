// Who is calling. A good token is checked with no call to any service.
#pragma once

#include <optional>
#include <unordered_set>

#include "libs/base/id.h"
#include "libs/service/service.h"

namespace arbiter::gateway {

class Gate {
 public:
  explicit Gate(Environment& environment) : environment_(environment) {}

  Task<StatusOr<PlayerId>> identify(const rpc::Call& call);

  Status check_standing(const PlayerId& player) const;

  // Fetches the token key, once, and the list of suspended players if it has changed.
  Task<Status> refresh(const rpc::Call& call);

 private:
  Environment& environment_;
  std::optional<Bytes32> token_key_;
  std::int64_t edition_ = 0;
  std::unordered_set<PlayerId> suspended_;
};

}  // namespace arbiter::gateway
