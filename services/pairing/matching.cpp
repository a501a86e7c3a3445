#include "services/pairing/matching.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

namespace arbiter::pairing {
namespace {

constexpr std::size_t kCandidates = 3;

// A ticket's rank is its place in the order of waiting: rank 0 has waited longest.
using Rank = std::size_t;
using Keyed = std::pair<double, Rank>;

bool bars(const Standing& standing, const PlayerId& opponent, Instant now) {
  return std::any_of(standing.bars.begin(), standing.bars.end(),
                     [&](const Bar& bar) { return bar.opponent == opponent && now < bar.until; });
}

bool kept_apart(const Standing& a, const Standing& b, Instant now) {
  const bool linked = !a.ticket->link_group.empty() && a.ticket->link_group == b.ticket->link_group;
  return linked || a.ticket->commitment == b.ticket->commitment || bars(a, b.player, now) ||
         bars(b, a.player, now);
}

// The tickets not yet served, in two orders: rising rating, and falling. In both, equals stand by rank, so
// walking either from a rating meets tickets in the order in which they are preferred.
class Waiting {
 public:
  Waiting(std::vector<const Standing*> by_rank, Instant now, const QueueRules& rules)
      : by_rank_(std::move(by_rank)), now_(now), rules_(rules) {
    for (Rank rank = 0; rank < by_rank_.size(); ++rank) {
      rising_.emplace(by_rank_[rank]->ticket->rating, rank);
      falling_.emplace(-by_rank_[rank]->ticket->rating, rank);
    }
  }

  // False if it was already taken.
  bool take(Rank rank) {
    falling_.erase({-by_rank_[rank]->ticket->rating, rank});
    return rising_.erase({by_rank_[rank]->ticket->rating, rank}) > 0;
  }

  // By distance in rating, then by rank.
  std::vector<Keyed> nearest_to(const Standing& served) const {
    const Ticket& ticket = *served.ticket;
    std::vector<Keyed> found;
    collect(served, rising_.lower_bound({ticket.rating, 0}), rising_.end(), found);
    collect(served, falling_.upper_bound({-ticket.rating, by_rank_.size()}), falling_.end(), found);
    std::sort(found.begin(), found.end());
    found.resize(std::min(found.size(), kCandidates));
    return found;
  }

 private:
  using Place = std::set<Keyed>::const_iterator;

  void collect(const Standing& served, Place place, Place end, std::vector<Keyed>& found) const {
    const Ticket& ticket = *served.ticket;
    const int range = range_of(ticket, now_, rules_);
    for (const std::size_t enough = found.size() + kCandidates; place != end && found.size() < enough;
         ++place) {
      const Ticket& other = *by_rank_[place->second]->ticket;
      const double distance = std::abs(other.rating - ticket.rating);
      if (distance > range) break;
      if (distance > range_of(other, now_, rules_) || kept_apart(served, *by_rank_[place->second], now_))
        continue;
      found.emplace_back(distance, place->second);
    }
  }

  std::vector<const Standing*> by_rank_;
  Instant now_;
  const QueueRules& rules_;
  std::set<Keyed> rising_;
  std::set<Keyed> falling_;
};

}  // namespace

int range_of(const Ticket& ticket, Instant now, const QueueRules& rules) {
  const std::int64_t seconds =
      std::chrono::floor<std::chrono::seconds>(std::max(now - ticket.joined, Millis(0))).count();
  return static_cast<int>(
      std::min<std::int64_t>(rules.widest_range, rules.first_range + rules.range_step * seconds));
}

std::vector<Pair> match(std::span<const Standing> standings, Instant now, const QueueRules& rules,
                        Random& random) {
  std::vector<const Standing*> by_rank;
  for (const Standing& standing : standings) {
    if (standing.pairable() && standing.ticket->ready <= now) by_rank.push_back(&standing);
  }
  std::sort(by_rank.begin(), by_rank.end(), [](const Standing* a, const Standing* b) {
    return std::tie(a->ticket->joined, a->player) < std::tie(b->ticket->joined, b->player);
  });
  const auto index_of = [&](Rank rank) { return static_cast<std::size_t>(by_rank[rank] - standings.data()); };

  Waiting waiting(by_rank, now, rules);
  std::vector<Pair> pairs;
  for (Rank rank = 0; rank < by_rank.size(); ++rank) {
    // Fitting is mutual, so a ticket that finds nobody is of no use to later ones either.
    if (!waiting.take(rank)) continue;
    const std::vector<Keyed> nearest = waiting.nearest_to(*by_rank[rank]);
    if (nearest.empty()) continue;
    const Rank chosen = nearest[random.below(static_cast<std::uint32_t>(nearest.size()))].second;
    waiting.take(chosen);
    pairs.push_back({index_of(rank), index_of(chosen)});
  }
  return pairs;
}

}  // namespace arbiter::pairing
