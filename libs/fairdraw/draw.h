// The colour draw and the dice, version 1. docs/fairness.md gives every byte.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "libs/base/bytes.h"
#include "libs/base/seat.h"
#include "libs/crypto/crypto.h"

namespace arbiter::fairdraw {

inline constexpr std::uint32_t kVersion = 1;

Bytes32 commit_player_seed(const Bytes32& seed);
Bytes32 commit_server_seed(std::string_view game_id, const Bytes32& seed);
Bytes32 commit_dice_seed(std::string_view game_id, const Bytes32& seed);

// Who sits in a seat. Without the salt, the seat's tag tells nothing.
struct Identity {
  std::string username;
  Bytes32 salt;
};

Bytes32 seat_tag(const Identity& identity);

struct Offer {
  std::string game_id;
  std::string terms;
  Bytes32 server_commitment;
  Bytes32 dice_commitment;
  BySeat<Bytes32> commitments;
  BySeat<Bytes32> tags;
  Bytes32 hash;
  Bytes32 public_key;
  crypto::Signature signature;
};

// What an offer's `hash` must be.
Bytes32 hash_of(const Offer& offer);

// What the server keeps to itself when it makes an offer.
struct Secrets {
  Bytes32 server_seed;
  Bytes32 dice_seed;
  BySeat<Identity> identities;
};

// `commitments` must be in the public order: the lower first.
Offer make_offer(std::string_view game_id, std::string_view terms, const BySeat<Bytes32>& commitments,
                 const Secrets& secrets, const crypto::SigningKey& key);

Bytes32 draw_hash(const Bytes32& offer_hash, const Bytes32& server_seed, const BySeat<Bytes32>& seeds);
Seat white_seat(const Bytes32& draw_hash);

struct DiceKey {
  Bytes32 dice_seed;
  Bytes32 draw_hash;
};

// Roll number `n`, from 0, of a die whose faces are 1 to `sides`.
std::uint32_t roll(const DiceKey& key, std::uint32_t n, std::uint32_t sides);

}  // namespace arbiter::fairdraw
