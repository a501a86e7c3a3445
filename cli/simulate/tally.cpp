#include "cli/simulate/tally.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace arbiter::simulate {
namespace {

constexpr int kGamesForColourShare = 20;

double square(double x) { return x * x; }

}  // namespace

Quantiles quantiles_of(std::vector<float> values) {
  const auto at = [&](std::ptrdiff_t percent) -> double {
    if (values.empty()) return std::numeric_limits<double>::quiet_NaN();
    const auto place = values.begin() + (std::ssize(values) * percent - 1) / 100;
    std::nth_element(values.begin(), place, values.end());
    return *place;
  };
  return {at(50), at(90), at(99), at(100)};
}

Accuracy accuracy_of(std::span<const Rated> players) {
  const auto count = static_cast<double>(players.size());
  Rated sum;
  for (const Rated& player : players) sum = {sum.rating + player.rating, sum.strength + player.strength};
  const Rated mean{sum.rating / count, sum.strength / count};
  double together = 0;
  double ratings = 0;
  double strengths = 0;
  double errors = 0;
  for (const Rated& player : players) {
    together += (player.rating - mean.rating) * (player.strength - mean.strength);
    ratings += square(player.rating - mean.rating);
    strengths += square(player.strength - mean.strength);
    errors += square(player.rating - player.strength);
  }
  return {.players = std::ssize(players),
          .correlation = together / std::sqrt(ratings * strengths),
          .error = std::sqrt(errors / count),
          .bias = mean.rating - mean.strength};
}

void Tally::gave_up(std::size_t pool, const pairing::Ticket& ticket) {
  ++tickets_.at(pool).at(band_of(ticket.joined)).gave_up;
}

void Tally::ended(const Encounter& encounter, std::array<double, 2> strengths) {
  for (const pairing::Ticket& ticket : encounter.tickets) {
    const std::chrono::duration<float> waited = encounter.paired - ticket.joined;
    tickets_.at(encounter.pool).at(band_of(ticket.joined)).seconds.push_back(waited.count());
  }
  const auto& [first, second] = encounter.tickets;
  rating_gaps_.push_back(static_cast<float>(std::abs(first.rating - second.rating)));
  strength_gaps_.push_back(static_cast<float>(std::abs(strengths[0] - strengths[1])));
  if (!encounter.white_score) {
    ++counts_.aborts;
    return;
  }
  ++counts_.games;
  if (*encounter.white_score == 0.5) ++counts_.draws;
  for (const std::size_t player : encounter.players) ++colours_.at(player).games;
  ++colours_.at(encounter.players.at(encounter.white)).whites;
  if (encounter.white == 0) ++longer_wait_whites_;
  if (strengths.at(encounter.white) > strengths.at(1 - encounter.white)) ++stronger_whites_;
}

void Tally::rated(std::int64_t games, Rated player) {
  for (std::size_t i = 0; i < kMilestones.size(); ++i) {
    if (kMilestones.at(i) == games) milestones_.at(i).push_back(player);
  }
}

Waits Tally::waits(std::optional<std::size_t> pool, std::optional<std::size_t> band) const {
  Tickets all;
  for (std::size_t p = 0; p < kPools; ++p) {
    for (std::size_t b = 0; b < kBands; ++b) {
      if (pool.value_or(p) != p || band.value_or(b) != b) continue;
      const Tickets& some = tickets_.at(p).at(b);
      all.seconds.insert(all.seconds.end(), some.seconds.begin(), some.seconds.end());
      all.gave_up += some.gave_up;
    }
  }
  const std::int64_t tickets = std::ssize(all.seconds) + all.gave_up;
  return {tickets, quantiles_of(std::move(all.seconds)), share(all.gave_up, tickets)};
}

Whites Tally::whites() const {
  Whites whites{.longer_wait = share(longer_wait_whites_, counts_.games),
                .stronger = share(stronger_whites_, counts_.games),
                .least_games = kGamesForColourShare};
  for (const Colours& player : colours_) {
    if (player.games < kGamesForColourShare) continue;
    ++whites.players;
    whites.mean += share(player.whites, player.games);
    whites.spread += square(share(player.whites, player.games) - 0.5);
    whites.fair_spread += 0.25 / player.games;
  }
  const auto players = static_cast<double>(whites.players);
  whites.mean /= players;
  whites.spread = std::sqrt(whites.spread / players);
  whites.fair_spread = std::sqrt(whites.fair_spread / players);
  return whites;
}

Figures Tally::figures(std::span<const Rated> at_the_end) const {
  Figures figures = counts_;
  figures.waits = waits(std::nullopt, std::nullopt);
  for (std::size_t pool = 0; pool < kPools; ++pool)
    figures.waits_by_pool.at(pool) = waits(pool, std::nullopt);
  for (std::size_t band = 0; band < kBands; ++band)
    figures.waits_by_band.at(band) = waits(std::nullopt, band);
  figures.rating_gap = quantiles_of(rating_gaps_);
  figures.strength_gap = quantiles_of(strength_gaps_);
  for (std::size_t i = 0; i < kMilestones.size() && !milestones_.at(i).empty(); ++i)
    figures.accuracy_by_games.emplace_back(accuracy_of(milestones_.at(i))).games = kMilestones.at(i);
  figures.accuracy = accuracy_of(at_the_end);
  figures.whites = whites();
  return figures;
}

}  // namespace arbiter::simulate
