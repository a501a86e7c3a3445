// A device's side of one colour draw: it keeps the seed, and believes nothing that it has not checked.
// A check that fails is an error whose reason is the failing step, as in libs/fairdraw/verify.h.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>

#include "arbiter/api/v1/event.pb.h"
#include "arbiter/api/v1/receipt.pb.h"
#include "libs/base/id.h"
#include "libs/base/status.h"
#include "libs/fairdraw/draw.h"

namespace arbiter::client {

// What a device settles on when it takes a ticket.
struct Pledge {
  std::string terms;
  Bytes32 seed;
};

class DrawCheck {
 public:
  // A device that takes a game over from another has no pledge. It checks all but the terms and the
  // commitment, and has no seed to reveal.
  DrawCheck(std::string username, std::optional<Pledge> pledge)
      : username_(std::move(username)), pledge_(std::move(pledge)) {}

  // Binds the seed to this offer for good. The same offer may be shown again; any other is refused.
  Status accept_offer(const GameId& game, const api::v1::Paired& paired, std::span<const Bytes32> keys);

  // The offer that was accepted, if one was.
  const std::optional<fairdraw::Offer>& offer() const { return offer_; }

  // Nothing until an offer is accepted, so the seed cannot be sent too soon.
  std::optional<Bytes32> seed_to_reveal() const;

  // That the seeds open the offer, and give this device the colour that it was told.
  Status check_colours(const api::v1::ColoursDrawn& drawn) const;

  // That the document holds, and is of the offer that was accepted.
  Status check_receipt(const api::v1::Receipt& receipt) const;
  Status check_abort_record(const api::v1::AbortRecord& record) const;

 private:
  Status check_pledge(const fairdraw::Offer& offer, Seat seat) const;
  Status check_same_offer(const std::string& offer_hash, const Bytes32& key) const;

  std::string username_;
  std::optional<Pledge> pledge_;
  std::optional<fairdraw::Offer> offer_;
  Seat seat_{};
};

}  // namespace arbiter::client
