// Offers and proofs to and from their protobuf forms. One that is malformed fails at the step "format".
#pragma once

#include "arbiter/api/v1/proof.pb.h"
#include "libs/fairdraw/verify.h"

namespace arbiter::wire {

api::v1::ColourOffer to_wire(const fairdraw::Offer& offer);
StatusOr<fairdraw::Offer> from_wire(const api::v1::ColourOffer& offer);

api::v1::Proof to_wire(const fairdraw::Proof& proof);
StatusOr<fairdraw::Proof> from_wire(const api::v1::Proof& proof);

// The parts that documents share. `name` is the field's place in its document.
StatusOr<Bytes32> read_hash(std::string_view name, std::string_view text);
StatusOr<crypto::Signature> read_signature(std::string_view name, std::string_view text);
Status check_version(std::string_view document, bool present, std::uint32_t version);

}  // namespace arbiter::wire
