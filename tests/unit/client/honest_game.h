// Everything that an honest server would send about one short game, for tests to spoil.
#pragma once

#include <algorithm>
#include <string>

#include "arbiter/api/v1/event.pb.h"
#include "libs/client/draw_check.h"
#include "libs/receipt/receipt.h"
#include "libs/wire/proof.h"
#include "libs/wire/values.h"

namespace arbiter::client {

inline Bytes32 bytes_named(std::string_view name) { return crypto::sha256(name); }

// The reader is "ann", in seat 0.
struct HonestGame {
  GameId id{"00000000000000a1"};
  std::string terms = "standard 180+2 0";
  crypto::SigningKey key{bytes_named("key")};
  BySeat<Bytes32> seeds = ordered(bytes_named("one seed"), bytes_named("another"));
  fairdraw::Secrets secrets{bytes_named("server"),
                            bytes_named("dice"),
                            {{{{"ann", bytes_named("salt 0")}, {"bob", bytes_named("salt 1")}}}}};

  static BySeat<Bytes32> ordered(const Bytes32& a, const Bytes32& b) {
    if (fairdraw::commit_player_seed(a) < fairdraw::commit_player_seed(b)) return {{a, b}};
    return {{b, a}};
  }

  DrawCheck device() const { return {"ann", Pledge{terms, seeds[Seat::kFirst]}}; }

  fairdraw::Offer offer() const {
    BySeat<Bytes32> commitments;
    for (const Seat seat : kSeats) commitments[seat] = fairdraw::commit_player_seed(seeds[seat]);
    return fairdraw::make_offer(id.text(), terms, commitments, secrets, key);
  }

  Seat white() const {
    return fairdraw::white_seat(fairdraw::draw_hash(offer().hash, secrets.server_seed, seeds));
  }

  api::v1::Paired paired() const {
    api::v1::Paired paired;
    *paired.mutable_offer() = wire::to_wire(offer());
    paired.set_salt(secrets.identities[Seat::kFirst].salt.hex());
    return paired;
  }

  api::v1::ColoursDrawn drawn() const {
    api::v1::ColoursDrawn drawn;
    drawn.set_server_seed(secrets.server_seed.hex());
    for (const Seat seat : kSeats) drawn.add_seeds(seeds[seat].hex());
    drawn.set_white_seat(index_of(white()));
    drawn.set_colour(wire::to_wire(colour_of(Seat::kFirst, white())));
    drawn.mutable_position()->set_turn(api::v1::COLOUR_WHITE);
    return drawn;
  }

  api::v1::Proof proof() const {
    fairdraw::Proof proof{offer(), secrets.server_seed, secrets.dice_seed, seeds, {}, white()};
    for (const Seat seat : kSeats) proof.identities[seat] = secrets.identities[seat];
    return wire::to_wire(proof);
  }

  // 1. e4 e5, and Black resigns.
  api::v1::Receipt receipt() const {
    api::v1::Receipt receipt;
    receipt.set_version(fairdraw::kVersion);
    receipt.set_game_id(id.text());
    receipt.set_terms(terms);
    receipt.set_white_seat(index_of(white()));
    receipt.set_start_time("2026-01-31T09:05:00.250Z");
    receipt.set_end_time("2026-01-31T09:05:01.250Z");
    for (const std::string uci : {"e2e4", "e7e5"}) {
      api::v1::ReceiptMove& move = *receipt.add_moves();
      move.set_uci(uci);
      move.set_san(uci.substr(2));
      move.set_clock_ms(180'000);
    }
    receipt.set_result("1-0");
    receipt.set_reason("resignation");
    receipt.set_rake(0);
    for (const Seat seat : kSeats) {
      api::v1::ReceiptSeat& written = *receipt.add_seats();
      written.set_clock_ms(179'000);
      written.set_payout(0);
      written.set_rating_before(1000);
      written.set_rating_after(seat == white() ? 1162 : 838);
    }
    *receipt.mutable_proof() = proof();
    receipt.set_signature(key.sign(receipt::hash_of(receipt, offer().hash)).hex());
    return receipt;
  }

  api::v1::AbortRecord abort_record() const {
    api::v1::AbortRecord record;
    record.set_version(fairdraw::kVersion);
    *record.mutable_offer() = wire::to_wire(offer());
    record.set_server_seed(secrets.server_seed.hex());
    record.add_seeds(seeds[Seat::kFirst].hex());
    record.add_seeds("");
    return record;
  }
};

}  // namespace arbiter::client
