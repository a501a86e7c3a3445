#include "libs/client/draw_check.h"

#include <algorithm>

#include "libs/base/text.h"
#include "libs/receipt/receipt.h"
#include "libs/wire/proof.h"
#include "libs/wire/values.h"

namespace arbiter::client {

using fairdraw::failed;

Status DrawCheck::accept_offer(const GameId& game, const api::v1::Paired& paired,
                               std::span<const Bytes32> keys) {
  TRY(fairdraw::Offer offer, wire::from_wire(paired.offer()));
  TRY(const Bytes32 salt, wire::read_hash("salt", paired.salt()));
  if (paired.seat() > 1) return failed("format", "seat must be 0 or 1");
  const Seat seat = seat_at(paired.seat());

  TRY_OK(fairdraw::check_offer(offer));
  if (std::find(keys.begin(), keys.end(), offer.public_key) == keys.end()) {
    return failed("trusted_key", "the offer is signed with a key that the server does not publish");
  }
  if (offer.game_id != game.text()) {
    return failed("game_id", fmt::format("the offer is for game {}, not {}", excerpt(offer.game_id),
                                         excerpt(game.text())));
  }
  if (pledge_) TRY_OK(check_pledge(offer, seat));
  TRY_OK(fairdraw::check_tag(offer, seat, {username_, salt}));
  if (offer_ && (offer_->hash != offer.hash || seat_ != seat)) {
    return failed("second_offer", "this seed is bound to an earlier offer, which the server may not replace");
  }
  offer_ = std::move(offer);
  seat_ = seat;
  return OkStatus();
}

Status DrawCheck::check_pledge(const fairdraw::Offer& offer, Seat seat) const {
  if (offer.terms != pledge_->terms) {
    return failed("terms", fmt::format("the offer is for {}, and the ticket was for {}", excerpt(offer.terms),
                                       excerpt(pledge_->terms)));
  }
  if (offer.commitments[seat] == fairdraw::commit_player_seed(pledge_->seed)) return OkStatus();
  return failed("own_commitment", "this device's seat does not hold the commitment that it sent");
}

std::optional<Bytes32> DrawCheck::seed_to_reveal() const {
  if (!offer_ || !pledge_) return std::nullopt;
  return pledge_->seed;
}

Status DrawCheck::check_colours(const api::v1::ColoursDrawn& drawn) const {
  if (!offer_) return failed("same_offer", "colours were drawn with no offer");
  if (drawn.seeds_size() != 2) return failed("format", "there must be 2 seeds");
  if (drawn.white_seat() > 1) return failed("white_seat", "white_seat must be 0 or 1");
  TRY(const Bytes32 server_seed, wire::read_hash("server_seed", drawn.server_seed()));
  BySeat<Bytes32> seeds;
  for (const Seat seat : kSeats) {
    TRY(seeds[seat], wire::read_hash("each of the seeds", drawn.seeds(index_of(seat))));
  }
  const Seat white = seat_at(drawn.white_seat());
  TRY_OK(fairdraw::check_colours(*offer_, server_seed, seeds, white));
  const Colour colour = colour_of(seat_, white);
  if (wire::from_wire(drawn.colour()) == colour) return OkStatus();
  return failed("own_colour",
                fmt::format("the seeds make this player {}, and the server says otherwise", name_of(colour)));
}

Status DrawCheck::check_receipt(const api::v1::Receipt& receipt) const {
  TRY(const Bytes32 key, receipt::verify(receipt));
  return check_same_offer(receipt.proof().offer_hash(), key);
}

Status DrawCheck::check_abort_record(const api::v1::AbortRecord& record) const {
  TRY(const Bytes32 key, receipt::verify(record));
  return check_same_offer(record.offer().offer_hash(), key);
}

// The offer's hash covers all of it but the key.
Status DrawCheck::check_same_offer(const std::string& offer_hash, const Bytes32& key) const {
  if (offer_ && offer_->hash.hex() == offer_hash && offer_->public_key == key) return OkStatus();
  return failed("same_offer", "it does not hold the offer that this device accepted");
}

}  // namespace arbiter::client
