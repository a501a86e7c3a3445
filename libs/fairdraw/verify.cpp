#include "libs/fairdraw/verify.h"

namespace arbiter::fairdraw {
namespace {

Status check_white(const Offer& offer, const Bytes32& server_seed, const BySeat<Bytes32>& seeds, Seat white) {
  const Seat drawn = white_seat(draw_hash(offer.hash, server_seed, seeds));
  if (drawn == white) return OkStatus();
  return failed("white_seat", fmt::format("the seeds give White to seat {}, not seat {}", index_of(drawn),
                                          index_of(white)));
}

Status check_seeds(const Offer& offer, const Bytes32& server_seed, const BySeat<Bytes32>& seeds) {
  TRY_OK(check_server_seed(offer, server_seed));
  for (const Seat seat : kSeats) TRY_OK(check_player_seed(offer, seat, seeds[seat]));
  return OkStatus();
}

}  // namespace

Status failed(std::string_view step, std::string_view detail) {
  return make_error(StatusCode::kInvalidArgument, step, detail);
}

Status check_offer(const Offer& offer) {
  if (!(offer.commitments[Seat::kFirst] < offer.commitments[Seat::kSecond])) {
    return failed("seat_order", "seat 0 does not have the lower commitment");
  }
  if (hash_of(offer) != offer.hash) {
    return failed("offer_hash", "offer_hash is not the hash of the game id, terms, commitments and tags");
  }
  if (!crypto::signed_by(offer.public_key, offer.hash, offer.signature)) {
    return failed("signature", "the signature is not public_key's signature of offer_hash");
  }
  return OkStatus();
}

Status check_server_seed(const Offer& offer, const Bytes32& seed) {
  if (commit_server_seed(offer.game_id, seed) == offer.server_commitment) return OkStatus();
  return failed("server_commitment", "server_seed and game_id do not hash to server_commitment");
}

Status check_player_seed(const Offer& offer, Seat seat, const Bytes32& seed) {
  if (commit_player_seed(seed) == offer.commitments[seat]) return OkStatus();
  return failed("player_commitment",
                fmt::format("the seed of seat {} does not hash to its commitment", index_of(seat)));
}

Status check_tag(const Offer& offer, Seat seat, const Identity& identity) {
  if (seat_tag(identity) == offer.tags[seat]) return OkStatus();
  return failed("seat_tag",
                fmt::format("the salt and username of seat {} do not hash to its tag", index_of(seat)));
}

Status check_colours(const Offer& offer, const Bytes32& server_seed, const BySeat<Bytes32>& seeds,
                     Seat white) {
  TRY_OK(check_seeds(offer, server_seed, seeds));
  return check_white(offer, server_seed, seeds, white);
}

Status check_proof(const Proof& proof) {
  const Offer& offer = proof.offer;
  TRY_OK(check_seeds(offer, proof.server_seed, proof.seeds));
  if (commit_dice_seed(offer.game_id, proof.dice_seed) != offer.dice_commitment) {
    return failed("dice_commitment", "dice_seed and game_id do not hash to dice_commitment");
  }
  for (const Seat seat : kSeats) {
    if (proof.identities[seat]) TRY_OK(check_tag(offer, seat, *proof.identities[seat]));
  }
  TRY_OK(check_offer(offer));
  return check_white(offer, proof.server_seed, proof.seeds, proof.white);
}

}  // namespace arbiter::fairdraw
