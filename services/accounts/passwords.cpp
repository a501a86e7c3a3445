#include "services/accounts/passwords.h"

#include "libs/base/reasons.h"
#include "libs/crypto/password.h"

namespace arbiter::accounts {

Task<StatusOr<std::string>> Passwords::hash(std::string_view password) {
  StatusOr<std::string> hashed;
  const std::function<void()> work = [&] { hashed = crypto::hash_password(password); };
  CO_TRY_OK(co_await run(work));
  co_return hashed;
}

Task<StatusOr<bool>> Passwords::matches(const std::string& hash, std::string_view password) {
  if (hash.empty()) {
    CO_TRY([[maybe_unused]] const std::string wasted, co_await this->hash(password));
    co_return false;
  }
  StatusOr<bool> matched;
  const std::function<void()> work = [&] { matched = crypto::password_matches(hash, password); };
  CO_TRY_OK(co_await run(work));
  co_return matched;
}

Task<Status> Passwords::run(const std::function<void()>& work) {
  if (worker_.backlog() >= most_waiting_) {
    co_return reason::kOverloaded("{} passwords are waiting to be checked; try again soon", most_waiting_);
  }
  co_await worker_.run(work);
  co_return OkStatus();
}

}  // namespace arbiter::accounts
