// The few libsodium primitives that Arbiter uses, on typed values.
#pragma once

#include <string_view>

#include "libs/base/bytes.h"
#include "libs/base/random.h"

namespace arbiter::crypto {

using Signature = Bytes<64>;

// The operating system's cryptographic source.
Random& secure_random();

Bytes32 sha256(std::string_view bytes);

// HMAC-SHA-512-256.
Bytes32 authenticate(const Bytes32& key, std::string_view message);

// In a time that does not depend on where they differ.
bool same_secret(std::string_view a, std::string_view b);

// An Ed25519 key pair.
class SigningKey {
 public:
  explicit SigningKey(const Bytes32& seed);

  const Bytes32& public_key() const { return public_key_; }
  Signature sign(const Bytes32& hash) const;

 private:
  Bytes32 public_key_;
  Bytes<64> secret_key_;
};

bool signed_by(const Bytes32& public_key, const Bytes32& hash, const Signature& signature);

}  // namespace arbiter::crypto
