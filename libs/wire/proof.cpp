#include "libs/wire/proof.h"

#include "libs/wire/values.h"

namespace arbiter::wire {
namespace {

using fairdraw::failed;

std::string seat_field(Seat seat, std::string_view name) {
  return fmt::format("seats[{}].{}", index_of(seat), name);
}

// An offer and a proof spell their common fields alike.
template <class Document>
Document write_offer(const fairdraw::Offer& offer) {
  Document document;
  document.set_game_id(offer.game_id);
  document.set_terms(offer.terms);
  document.set_server_commitment(offer.server_commitment.hex());
  document.set_dice_commitment(offer.dice_commitment.hex());
  for (const Seat seat : kSeats) {
    auto& written = *document.add_seats();
    written.set_commitment(offer.commitments[seat].hex());
    written.set_tag(offer.tags[seat].hex());
  }
  document.set_offer_hash(offer.hash.hex());
  document.set_public_key(offer.public_key.hex());
  document.set_signature(offer.signature.hex());
  return document;
}

template <class Document>
StatusOr<fairdraw::Offer> read_offer(const Document& document) {
  if (document.game_id().empty()) return failed("format", "game_id is missing");
  if (document.terms().empty()) return failed("format", "terms is missing");
  if (document.seats_size() != 2) {
    return failed("format", fmt::format("there must be 2 seats, not {}", document.seats_size()));
  }
  fairdraw::Offer offer{.game_id = document.game_id(), .terms = document.terms()};
  TRY(offer.server_commitment, read_hash("server_commitment", document.server_commitment()));
  TRY(offer.dice_commitment, read_hash("dice_commitment", document.dice_commitment()));
  for (const Seat seat : kSeats) {
    const auto& written = document.seats(index_of(seat));
    TRY(offer.commitments[seat], read_hash(seat_field(seat, "commitment"), written.commitment()));
    TRY(offer.tags[seat], read_hash(seat_field(seat, "tag"), written.tag()));
  }
  TRY(offer.hash, read_hash("offer_hash", document.offer_hash()));
  TRY(offer.public_key, read_hash("public_key", document.public_key()));
  TRY(offer.signature, read_signature("signature", document.signature()));
  return offer;
}

}  // namespace

StatusOr<Bytes32> read_hash(std::string_view name, std::string_view text) {
  StatusOr<Bytes32> hash = hex_field(name, text);
  if (!hash.ok()) return failed("format", message_of(hash.status()));
  return hash;
}

StatusOr<crypto::Signature> read_signature(std::string_view name, std::string_view text) {
  if (const auto signature = crypto::Signature::from_hex(text)) return *signature;
  return failed("format", fmt::format("{} must be 128 lower-case hex digits", name));
}

Status check_version(std::string_view document, bool present, std::uint32_t version) {
  if (!present) return failed("format", fmt::format("the {} has no version", document));
  if (version == fairdraw::kVersion) return OkStatus();
  return failed("version", fmt::format("the {} has version {}, and this program knows version {} only",
                                       document, version, fairdraw::kVersion));
}

api::v1::ColourOffer to_wire(const fairdraw::Offer& offer) {
  return write_offer<api::v1::ColourOffer>(offer);
}

StatusOr<fairdraw::Offer> from_wire(const api::v1::ColourOffer& offer) { return read_offer(offer); }

api::v1::Proof to_wire(const fairdraw::Proof& proof) {
  auto document = write_offer<api::v1::Proof>(proof.offer);
  document.set_version(fairdraw::kVersion);
  document.set_server_seed(proof.server_seed.hex());
  document.set_dice_seed(proof.dice_seed.hex());
  document.set_white_seat(index_of(proof.white));
  for (const Seat seat : kSeats) {
    api::v1::ProofSeat& written = *document.mutable_seats(index_of(seat));
    written.set_seed(proof.seeds[seat].hex());
    if (!proof.identities[seat]) continue;
    written.set_username(proof.identities[seat]->username);
    written.set_salt(proof.identities[seat]->salt.hex());
  }
  return document;
}

StatusOr<fairdraw::Proof> from_wire(const api::v1::Proof& proof) {
  TRY_OK(check_version("proof", proof.has_version(), proof.version()));
  fairdraw::Proof read;
  TRY(read.offer, read_offer(proof));
  TRY(read.server_seed, read_hash("server_seed", proof.server_seed()));
  TRY(read.dice_seed, read_hash("dice_seed", proof.dice_seed()));
  for (const Seat seat : kSeats) {
    const api::v1::ProofSeat& written = proof.seats(index_of(seat));
    TRY(read.seeds[seat], read_hash(seat_field(seat, "seed"), written.seed()));
    if (!written.has_username() && !written.has_salt()) continue;
    if (!written.has_username()) return failed("format", seat_field(seat, "username") + " is missing");
    TRY(const Bytes32 salt, read_hash(seat_field(seat, "salt"), written.salt()));
    read.identities[seat] = {written.username(), salt};
  }
  if (!proof.has_white_seat()) return failed("format", "white_seat is missing");
  if (proof.white_seat() > 1) return failed("white_seat", "white_seat must be 0 or 1");
  read.white = seat_at(proof.white_seat());
  return read;
}

}  // namespace arbiter::wire
