#include "cli/bench/window.h"

#include <algorithm>

namespace arbiter::cli::bench {

void Window::record(async::Steady::time_point began) {
  const async::Steady::time_point now = async::Steady::now();
  if (now < opens_ || now >= closes_) return;
  latencies_ms_.push_back(std::chrono::duration<float, std::milli>(now - began).count());
}

Figures Window::figures() const {
  if (latencies_ms_.empty()) return {};
  std::vector<float> sorted = latencies_ms_;
  std::sort(sorted.begin(), sorted.end());
  // By nearest rank.
  const auto percentile = [&](std::size_t percent) { return sorted[(sorted.size() * percent - 1) / 100]; };
  const double seconds = std::chrono::duration<double>(closes_ - opens_).count();
  return {sorted.size(), static_cast<double>(sorted.size()) / seconds, percentile(50), percentile(99)};
}

}  // namespace arbiter::cli::bench
