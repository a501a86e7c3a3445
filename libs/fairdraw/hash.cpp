#include "libs/fairdraw/hash.h"

#include "libs/crypto/crypto.h"

namespace arbiter::fairdraw {
namespace {

std::string big_endian(std::uint32_t word) {
  std::string bytes;
  for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(word >> shift);
  return bytes;
}

}  // namespace

Hash& Hash::add(std::string_view bytes) {
  input_ += big_endian(static_cast<std::uint32_t>(bytes.size()));
  input_ += bytes;
  return *this;
}

Hash& Hash::add_word(std::uint32_t word) { return add(big_endian(word)); }

Bytes32 Hash::finish() const { return crypto::sha256(input_); }

}  // namespace arbiter::fairdraw
