// The server's signing keys.
#pragma once

#include <algorithm>
#include <vector>

#include "libs/base/time.h"
#include "libs/crypto/crypto.h"

namespace arbiter::draw {

struct Keyring {
  struct Entry {
    crypto::SigningKey key;
    Instant created;
  };

  std::vector<Entry> entries;  // newest first

  const crypto::SigningKey& newest() const { return entries.front().key; }

  // Null if it is not one of this server's.
  const crypto::SigningKey* find(const Bytes32& public_key) const {
    const auto found = std::find_if(entries.begin(), entries.end(),
                                    [&](const Entry& entry) { return entry.key.public_key() == public_key; });
    return found == entries.end() ? nullptr : &found->key;
  }
};

}  // namespace arbiter::draw
