#include "services/rating/career.h"

#include <algorithm>
#include <array>

namespace arbiter::rating {
namespace {

// The rated games at which each level from 2 on is reached.
constexpr std::array<std::int64_t, 5> kLevelGames{10, 25, 50, 100, 250};

glicko::Rating capped(glicko::Rating rating, const rulebook::Rulebook& rules) {
  rating.deviation = std::min(rating.deviation, rules.first_deviation);
  return rating;
}

}  // namespace

Track Career::track_for(const Terms& terms, const rulebook::Rulebook& rules) const {
  for (const Track& track : tracks) {
    if (track.variant == terms.variant && track.stake == terms.stake) return track;
  }
  return {terms.variant, terms.stake, {rules.first_rating, rules.first_deviation, rules.first_volatility}};
}

std::optional<double> Career::peak(const std::string& variant) const {
  std::optional<double> highest;
  for (const Track& track : tracks) {
    if (track.variant == variant) highest = std::max(highest, track.peak);
  }
  return highest;
}

std::int64_t Career::games() const {
  std::int64_t total = 0;
  for (const Track& track : tracks) total += track.games;
  return total;
}

int Career::level() const {
  return 1 + static_cast<int>(std::upper_bound(kLevelGames.begin(), kLevelGames.end(), games()) -
                              kLevelGames.begin());
}

glicko::Rating as_of(const Track& track, Instant now, const rulebook::Rulebook& rules) {
  if (track.games == 0) return track.rating;
  return capped(glicko::idle(track.rating, (now - track.last_game) / rules.idle_period), rules);
}

bool is_settled(const glicko::Rating& rating, const rulebook::Rulebook& rules) {
  return rating.deviation <= rules.settled_deviation;
}

ByColour<Track> rate_game(const ByColour<Track>& before, double white_score, Instant ended,
                          const rulebook::Rulebook& rules) {
  ByColour<Track> after = before;
  for (const Colour colour : kColours) {
    const std::array games{glicko::Game{as_of(before[other(colour)], ended, rules),
                                        colour == Colour::kWhite ? white_score : 1 - white_score}};
    Track& track = after[colour];
    track.rating = capped(glicko::rate(as_of(before[colour], ended, rules), games, rules.tau), rules);
    ++track.games;
    track.last_game = ended;
    if (is_settled(track.rating, rules))
      track.peak = std::max(track.peak, std::optional(track.rating.rating));
  }
  return after;
}

}  // namespace arbiter::rating
