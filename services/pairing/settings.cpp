#include "services/pairing/settings.h"

#include <algorithm>

#include "libs/base/reasons.h"
#include "libs/variants/variant.h"

namespace arbiter::pairing {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kUsualPools = "standard 180+2 0,standard 300+0 0";

StatusOr<std::vector<Terms>> parse_pools(std::string_view text) {
  std::vector<Terms> pools;
  for (std::size_t from = 0; from <= text.size();) {
    const std::size_t comma = std::min(text.find(',', from), text.size());
    TRY(const Terms pool, Terms::parse(text.substr(from, comma - from)));
    TRY_OK(variants::find_variant(pool.variant).status());
    if (pool.time.base == 0s) return reason::kBadRequest("\"{}\" has no base time", pool.text());
    if (pool.stake != Credits{}) return reason::kBadRequest("\"{}\" has a stake; it must be 0", pool.text());
    if (std::find(pools.begin(), pools.end(), pool) != pools.end()) {
      return reason::kBadRequest("\"{}\" is there twice", pool.text());
    }
    pools.push_back(pool);
    from = comma + 1;
  }
  return pools;
}

}  // namespace

Settings::Settings() : pools(*parse_pools(kUsualPools)) {}

void Settings::declare(config::Table& table) {
  table.add({.name = "pools",
             .value_name = "LIST",
             .help = "The pools, separated by commas",
             .default_text = std::string(kUsualPools),
             .set = [this](std::string_view text) -> Status {
               TRY(pools, parse_pools(text));
               return OkStatus();
             }});
  table.duration("ready-delay-min", "The shortest secret delay before a ticket can be paired",
                 queue.least_delay, 0ms, 1h);
  table.duration("ready-delay-max", "The longest such delay", queue.most_delay, 0ms, 1h);
  table.number("range-start", "A new ticket's rating range", queue.first_range, 0, 10'000);
  table.number("range-step", "What the range grows by for each second waited", queue.range_step, 0, 10'000);
  table.number("range-max", "The widest range", queue.widest_range, 0, 10'000);
}

Status Settings::check() const {
  if (queue.least_delay > queue.most_delay) {
    return reason::kBadRequest("ready-delay-min ({}) is above ready-delay-max ({})",
                               config::duration_text(queue.least_delay),
                               config::duration_text(queue.most_delay));
  }
  if (queue.first_range > queue.widest_range) {
    return reason::kBadRequest("range-start ({}) is above range-max ({})", queue.first_range,
                               queue.widest_range);
  }
  return OkStatus();
}

}  // namespace arbiter::pairing
