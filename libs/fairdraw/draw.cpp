#include "libs/fairdraw/draw.h"

#include "libs/fairdraw/hash.h"

namespace arbiter::fairdraw {

Bytes32 commit_player_seed(const Bytes32& seed) { return Hash("arbiter/v1/player-seed").add(seed).finish(); }

Bytes32 commit_server_seed(std::string_view game_id, const Bytes32& seed) {
  return Hash("arbiter/v1/server-seed").add(game_id).add(seed).finish();
}

Bytes32 commit_dice_seed(std::string_view game_id, const Bytes32& seed) {
  return Hash("arbiter/v1/dice-seed").add(game_id).add(seed).finish();
}

Bytes32 seat_tag(const Identity& identity) {
  return Hash("arbiter/v1/seat").add(identity.salt).add(identity.username).finish();
}

Bytes32 hash_of(const Offer& offer) {
  Hash hash("arbiter/v1/offer");
  hash.add(offer.game_id).add(offer.terms).add(offer.server_commitment).add(offer.dice_commitment);
  for (const Seat seat : kSeats) hash.add(offer.commitments[seat]).add(offer.tags[seat]);
  return hash.finish();
}

Offer make_offer(std::string_view game_id, std::string_view terms, const BySeat<Bytes32>& commitments,
                 const Secrets& secrets, const crypto::SigningKey& key) {
  Offer offer{.game_id = std::string(game_id),
              .terms = std::string(terms),
              .server_commitment = commit_server_seed(game_id, secrets.server_seed),
              .dice_commitment = commit_dice_seed(game_id, secrets.dice_seed),
              .commitments = commitments,
              .public_key = key.public_key()};
  for (const Seat seat : kSeats) offer.tags[seat] = seat_tag(secrets.identities[seat]);
  offer.hash = hash_of(offer);
  offer.signature = key.sign(offer.hash);
  return offer;
}

Bytes32 draw_hash(const Bytes32& offer_hash, const Bytes32& server_seed, const BySeat<Bytes32>& seeds) {
  Hash hash("arbiter/v1/colour");
  return hash.add(offer_hash).add(server_seed).add(seeds[Seat::kFirst]).add(seeds[Seat::kSecond]).finish();
}

Seat white_seat(const Bytes32& draw_hash) { return seat_at(draw_hash.data[0] & 1U); }

std::uint32_t roll(const DiceKey& key, std::uint32_t n, std::uint32_t sides) {
  constexpr std::uint64_t kRange = std::uint64_t{1} << 32;
  for (std::uint32_t attempt = 0;; ++attempt) {
    const Bytes32 hash =
        Hash("arbiter/v1/die").add(key.dice_seed).add(key.draw_hash).add_word(n).add_word(attempt).finish();
    std::uint32_t x = 0;
    for (std::size_t i = 0; i < 4; ++i) x = x << 8 | hash.data[i];
    // The last, partial run of values would favour the low faces.
    if (x < kRange - kRange % sides) return 1 + x % sides;
  }
}

}  // namespace arbiter::fairdraw
