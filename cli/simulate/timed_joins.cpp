#include "cli/simulate/timed_joins.h"

#include <algorithm>

#include "libs/base/result.h"

namespace arbiter::simulate {
namespace {

using pairing::Standing;

constexpr std::array<std::string_view, 2> kPartners{"partner-1", "partner-2"};

bool is_partner(const Standing& standing) {
  return standing.player.text() == kPartners[0] || standing.player.text() == kPartners[1];
}

pairing::Couple new_couple() {
  return {{Standing{PlayerId(std::string(kPartners[0]))}, Standing{PlayerId(std::string(kPartners[1]))}}};
}

}  // namespace

TimedJoins::TimedJoins(const Scenario& scenario, std::size_t pool)
    : scenario_(scenario),
      pool_(pool),
      chance_(static_cast<std::uint32_t>(scenario.seed), static_cast<std::uint32_t>(1 + pool)) {
  for (std::size_t rank = 0; rank < kRanks.size(); ++rank) {
    couples_.at(rank).fill(new_couple());
    figures_.at(rank) = {pool, kRanks.at(rank), scenario.rules.first_rating};
  }
}

void TimedJoins::rank_among(std::vector<double> ratings) {
  if (ratings.empty()) return;
  for (TimedJoinFigures& figures : figures_) {
    const auto place = ratings.begin() + static_cast<std::ptrdiff_t>(figures.rank.quantile *
                                                                     static_cast<double>(ratings.size()));
    std::nth_element(ratings.begin(), place, ratings.end());
    figures.rating = *place;
  }
}

void TimedJoins::begin(const WaitingRoom& room, Instant now) {
  run_until(now);
  const pairing::Context context{now, scenario_.queue, chance_};
  const std::string pool = pools().at(pool_).terms.text();
  const std::size_t band = band_of(now);
  for (std::size_t rank = 0; rank < kRanks.size(); ++rank) {
    ++figures_.at(rank).by_band.at(band).tries;
    for (const bool capped : {false, true}) {
      Try& attempt = open_.emplace_back(Try{room, rank, band, capped});
      const pairing::Couple couple = capped ? couples_.at(rank).at(band) : new_couple();
      const Instant gives_up = now + patience(chance_);
      for (const Standing& partner : couple.standings) {
        const pairing::Application application{pool, chance_.bytes<32>(), figures_.at(rank).rating};
        attempt.room.enter(pairing::join(partner, application, context).value(), gives_up);
      }
    }
  }
}

void TimedJoins::entered(const Standing& standing, Instant gives_up, Instant now) {
  run_until(now);
  for (Try& attempt : open_) attempt.room.enter(standing, gives_up);
}

const std::array<TimedJoinFigures, kRanks.size()>& TimedJoins::finish() {
  run_until(Instant::max());
  return figures_;
}

void TimedJoins::run_until(Instant now) {
  for (auto attempt = open_.begin(); attempt != open_.end();) {
    bool over = false;
    while (!over && attempt->room.next_round() < now) over = run_round(*attempt);
    attempt = over ? open_.erase(attempt) : std::next(attempt);
  }
}

// True once either partner has left the queue.
bool TimedJoins::run_round(Try& attempt) {
  const Instant now = attempt.room.next_round();
  WaitingRoom::Departures departures = attempt.room.run_round(chance_);
  for (std::array<Standing, 2>& pair : departures.pairs) {
    const auto partners = std::count_if(pair.begin(), pair.end(), is_partner);
    if (partners == 2) met(attempt, std::move(pair), now);
    if (partners > 0) return true;
  }
  return std::any_of(departures.gave_up.begin(), departures.gave_up.end(), is_partner);
}

// One of them resigns as soon as the game has started.
void TimedJoins::met(const Try& attempt, std::array<Standing, 2> standings, Instant now) {
  Meetings& meetings = figures_.at(attempt.rank).by_band.at(attempt.band);
  ++(attempt.capped ? meetings.with_cap : meetings.without_cap);
  if (!attempt.capped) return;
  const GameId game(chance_.id());
  for (Standing& standing : standings) {
    standing.claimed_for = game;
    standing = pairing::seat(std::move(standing), game, now);
  }
  pairing::Couple& couple = couples_.at(attempt.rank).at(attempt.band);
  couple.standings = std::move(standings);
  const Instant started = now + time_to_start(chance_);
  couple = pairing::part(std::move(couple), {game, std::string(ended_by::kResignation), started},
                         {true, true}, {started, scenario_.queue, chance_});
}

}  // namespace arbiter::simulate
