// A proof, a receipt or an abort record, read from the JSON in which somebody saved it.
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "arbiter/api/v1/proof.pb.h"
#include "arbiter/api/v1/receipt.pb.h"
#include "libs/base/status.h"

namespace arbiter::client {

// The text is the record of a voided game, which nobody signs.
inline constexpr Reason kVoidRecord{StatusCode::kInvalidArgument, "VOID_RECORD"};

struct Document {
  std::variant<api::v1::Proof, api::v1::Receipt, api::v1::AbortRecord> content;
  // The keys that stood beside a wrapped proof, in order. No check covers them.
  std::vector<std::string> unread_keys;

  // "proof", "receipt" or "abort record".
  std::string_view kind() const;
};

// Takes the document bare or wrapped as the API answers, in UTF-8 or UTF-16. Whatever has a field that only a
// receipt would have there is read as a receipt, so that a damaged one cannot pass as a proof. A key given
// twice is refused, since programs differ on which of the two counts. Every error but kVoidRecord is
// the step "format".
StatusOr<Document> read_document(std::string_view bytes);

}  // namespace arbiter::client
