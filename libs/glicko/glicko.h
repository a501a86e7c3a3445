// Glicko-2, as in Mark Glickman's "Example of the Glicko-2 system".
#pragma once

#include <cstdint>
#include <span>

namespace arbiter::glicko {

struct Rating {
  double rating = 0;
  double deviation = 0;
  double volatility = 0;
  bool operator==(const Rating&) const = default;
};

struct Game {
  Rating opponent;
  double score = 0;  // 1, 0.5 or 0
};

// After one rating period with these games, of which there is at least one.
Rating rate(const Rating& player, std::span<const Game> games, double tau);

// After that many periods with no game.
Rating idle(Rating player, std::int64_t periods);

}  // namespace arbiter::glicko
