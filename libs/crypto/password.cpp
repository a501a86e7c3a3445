#include "libs/crypto/password.h"

#include <sodium.h>

#include <array>
#include <cerrno>

#include "libs/base/reasons.h"

namespace arbiter::crypto {
namespace {

static_assert(crypto_pwhash_ALG_DEFAULT == crypto_pwhash_ALG_ARGON2ID13);

Status cannot_hash() { return reason::kOverloaded("the server has no memory for a password now; try again"); }

}  // namespace

StatusOr<std::string> hash_password(std::string_view password) {
  std::array<char, crypto_pwhash_STRBYTES> hash{};
  if (sodium_init() < 0 ||
      crypto_pwhash_str(hash.data(), password.data(), password.size(), crypto_pwhash_OPSLIMIT_INTERACTIVE,
                        crypto_pwhash_MEMLIMIT_INTERACTIVE) != 0) {
    return cannot_hash();
  }
  return std::string(hash.data());
}

StatusOr<bool> password_matches(const std::string& hash, std::string_view password) {
  if (sodium_init() < 0) return cannot_hash();
  errno = 0;
  if (crypto_pwhash_str_verify(hash.c_str(), password.data(), password.size()) == 0) return true;
  if (errno == ENOMEM) return cannot_hash();
  return false;
}

}  // namespace arbiter::crypto
