// A player's ratings, and what a game does to them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "libs/base/colour.h"
#include "libs/base/terms.h"
#include "libs/glicko/glicko.h"
#include "libs/rulebook/rulebook.h"

namespace arbiter::rating {

// A rating in one variant at one stake, as its last game left it.
struct Track {
  std::string variant;
  Credits stake;
  glicko::Rating rating;
  std::int64_t games = 0;
  Instant last_game;
  std::optional<double> peak;
};

struct Career {
  std::vector<Track> tracks;

  // The track that a game at these terms starts from: a new player's, if there is none yet.
  Track track_for(const Terms& terms, const rulebook::Rulebook& rules) const;

  // The highest settled rating ever held in the variant, at any stake.
  std::optional<double> peak(const std::string& variant) const;

  std::int64_t games() const;
  int level() const;
};

// With a period of idleness for each full one since the last game.
glicko::Rating as_of(const Track& track, Instant now, const rulebook::Rulebook& rules);

bool is_settled(const glicko::Rating& rating, const rulebook::Rulebook& rules);

// One rating period for each player, computed from both players' values before it.
ByColour<Track> rate_game(const ByColour<Track>& before, double white_score, Instant ended,
                          const rulebook::Rulebook& rules);

}  // namespace arbiter::rating
