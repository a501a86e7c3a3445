// The stretch of time that is measured, and the latency of everything that finished inside it.
#pragma once

#include <cstddef>
#include <vector>

#include "libs/async/loop.h"

namespace arbiter::cli::bench {

struct Figures {
  std::size_t count = 0;
  double per_second = 0;
  double p50_ms = 0;
  double p99_ms = 0;
};

class Window {
 public:
  // It opens `warm_up` from now.
  Window(async::Steady::duration warm_up, async::Steady::duration length)
      : opens_(async::Steady::now() + warm_up), closes_(opens_ + length) {}

  bool closed() const { return async::Steady::now() >= closes_; }

  // For something that began then and has finished now.
  void record(async::Steady::time_point began);

  Figures figures() const;

 private:
  async::Steady::time_point opens_;
  async::Steady::time_point closes_;
  std::vector<float> latencies_ms_;
};

}  // namespace arbiter::cli::bench
