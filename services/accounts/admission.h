// The ways in. Each gives the account that is owed a token, and never one that is suspended.
#pragma once

#include <optional>
#include <string>

#include "libs/base/random.h"
#include "libs/sql/database.h"
#include "services/accounts/account.h"
#include "services/accounts/passwords.h"

namespace arbiter::accounts {

class Admission {
 public:
  Admission(sql::Database& database, const TimeSource& time, Random& random, const Settings& settings)
      : database_(database),
        time_(time),
        random_(random),
        settings_(settings),
        passwords_(settings.password_backlog) {}

  Task<StatusOr<Account>> guest();

  // `guest` keeps their id, or is empty for a new player. A repeat gives the same account.
  Task<StatusOr<Account>> sign_up(std::string username, std::string password, PlayerId guest);

  Task<StatusOr<Account>> sign_in(std::string username, std::string password);

  Task<StatusOr<Account>> renew(PlayerId player);

  // `username` counts only the first time, and is made up if it is empty.
  Task<StatusOr<Account>> operators_user(std::string user_id, std::string username);

 private:
  Account new_account(std::string username);
  std::string made_up_name(std::string_view prefix);

  sql::Database& database_;
  const TimeSource& time_;
  Random& random_;
  Settings settings_;
  Passwords passwords_;
};

}  // namespace arbiter::accounts
