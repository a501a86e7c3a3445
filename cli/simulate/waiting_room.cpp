#include "cli/simulate/waiting_room.h"

#include <algorithm>
#include <cmath>

#include "services/pairing/matching.h"

namespace arbiter::simulate {
namespace {

using pairing::Standing;

Instant round_from(Instant instant) {
  return instant + (kRound - instant.time_since_epoch() % kRound) % kRound;
}

Instant bar_end(const Standing& standing, const PlayerId& opponent) {
  Instant end;
  for (const pairing::Bar& bar : standing.bars) {
    if (bar.opponent == opponent) end = std::max(end, bar.until);
  }
  return end;
}

}  // namespace

// A round leaves no two tickets that could meet, and time only widens ranges and ends bars. So a round can
// pair somebody only if it is the first in which some two tickets fit. This gives theirs, or else `until`.
Instant WaitingRoom::first_chance(const Standing& a, const Standing& b, Instant until) const {
  const double distance = std::abs(a.ticket->rating - b.ticket->rating);
  const auto fit = [&](Instant now) {
    return distance <= std::min(range_of(*a.ticket, now, *rules_), range_of(*b.ticket, now, *rules_));
  };
  if (!fit(until)) return until;
  Instant low =
      round_from(std::max({a.ticket->ready, b.ticket->ready, bar_end(a, b.player), bar_end(b, a.player)}));
  Instant high = until;
  while (low < high) {
    const Instant middle = low + (high - low) / kRound / 2 * kRound;
    if (fit(middle)) {
      high = middle;
    } else {
      low = middle + kRound;
    }
  }
  return high;
}

void WaitingRoom::enter(Standing standing, Instant gives_up) {
  const auto held = std::find_if(standings_.begin(), standings_.end(),
                                 [&](const Standing& other) { return other.player == standing.player; });
  if (held != standings_.end()) {
    gives_up_.erase(gives_up_.begin() + (held - standings_.begin()));
    standings_.erase(held);
  }
  gives_up = round_from(gives_up);
  for (std::size_t i = 0; i < standings_.size(); ++i) {
    const Instant until = std::min(gives_up, gives_up_[i]);
    if (const Instant chance = first_chance(standing, standings_[i], until); chance < until)
      chances_.insert(chance);
  }
  standings_.push_back(std::move(standing));
  gives_up_.push_back(gives_up);
}

Instant WaitingRoom::next_round() const {
  if (standings_.empty()) return Instant::max();
  const Instant leaving = *std::min_element(gives_up_.begin(), gives_up_.end());
  return chances_.empty() ? leaving : std::min(leaving, *chances_.begin());
}

WaitingRoom::Departures WaitingRoom::run_round(Random& random) {
  const Instant now = next_round();
  chances_.erase(now);
  Departures departures;
  std::vector<bool> paired(standings_.size());
  for (const auto [first, second] : pairing::match(standings_, now, *rules_, random)) {
    departures.pairs.push_back({std::move(standings_[first]), std::move(standings_[second])});
    paired[first] = paired[second] = true;
  }
  for (std::size_t i = standings_.size(); i-- > 0;) {
    if (!paired[i] && now < gives_up_[i]) continue;
    if (!paired[i]) departures.gave_up.push_back(std::move(standings_[i]));
    std::swap(standings_[i], standings_.back());
    std::swap(gives_up_[i], gives_up_.back());
    standings_.pop_back();
    gives_up_.pop_back();
  }
  if (standings_.size() < 2) chances_.clear();
  return departures;
}

}  // namespace arbiter::simulate
