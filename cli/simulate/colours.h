// The colour draw for a simulated pair.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "libs/base/bytes.h"
#include "libs/base/id.h"
#include "libs/base/random.h"

namespace arbiter::simulate {

struct Entrant {
  PlayerId player;
  Bytes32 seed;
  Bytes32 commitment;
};

// Which of the two is White, by every hash of the real draw. The offer goes unsigned, as no colour depends
// on the signature.
std::size_t draw_white(const GameId& game, std::string_view terms, const std::array<Entrant, 2>& entrants,
                       Random& random);

}  // namespace arbiter::simulate
