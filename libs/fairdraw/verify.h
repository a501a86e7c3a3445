// Checking a draw. A check that fails is an error whose reason is the name of the failing step, as in
// "server_commitment", and whose message says what is wrong.
#pragma once

#include <optional>
#include <string_view>

#include "libs/base/status.h"
#include "libs/fairdraw/draw.h"

namespace arbiter::fairdraw {

struct Proof {
  Offer offer;
  Bytes32 server_seed;
  Bytes32 dice_seed;
  BySeat<Bytes32> seeds;
  BySeat<std::optional<Identity>> identities;  // none for an erased player
  Seat white{};
};

Status failed(std::string_view step, std::string_view detail);

// The order of the seats, the hash and the signature.
Status check_offer(const Offer& offer);

Status check_server_seed(const Offer& offer, const Bytes32& seed);
Status check_player_seed(const Offer& offer, Seat seat, const Bytes32& seed);
Status check_tag(const Offer& offer, Seat seat, const Identity& identity);

// That the three seeds open the offer, and give White to that seat.
Status check_colours(const Offer& offer, const Bytes32& server_seed, const BySeat<Bytes32>& seeds,
                     Seat white);

Status check_proof(const Proof& proof);

}  // namespace arbiter::fairdraw
