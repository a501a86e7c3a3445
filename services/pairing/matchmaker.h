// Takes ready tickets to a live game: it claims pairs, and has the game of each claimed pair made.
#pragma once

#include "libs/service/service.h"
#include "services/pairing/matching.h"
#include "services/pairing/store.h"

namespace arbiter::pairing {

class Matchmaker {
 public:
  Matchmaker(Environment& environment, Store& store, const QueueRules& rules);

  // One pass over a pool. Replicas may pick the same ticket, and only one claim succeeds.
  Task<Status> pair_pool(const std::string& pool);

  // The follow-up of a claim.
  Task<Status> make_game(const redis::OutboxEntry& entry);

 private:
  Task<void> claim(const Snapshot& ready, Pair pair, Instant now);

  Environment& environment_;
  Store& store_;
  const QueueRules& rules_;
  prometheus::Histogram& waits_;
};

}  // namespace arbiter::pairing
