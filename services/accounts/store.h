// The accounts service's tables. Each function runs inside a transaction.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "libs/base/bytes.h"
#include "libs/base/id.h"
#include "libs/base/time.h"
#include "libs/sql/database.h"

namespace arbiter::accounts {

struct Account {
  PlayerId id;
  std::string username;
  Instant created;
};

namespace store {

std::span<const std::string_view> migrations();

// If there is none, `first` is stored.
StatusOr<Bytes32> load_token_key(sql::Transaction& transaction, const Bytes32& first);

// False if the id or the name is taken.
bool insert(sql::Transaction& transaction, const Account& account);
std::optional<Account> find(sql::Transaction& transaction, const PlayerId& id);

}  // namespace store
}  // namespace arbiter::accounts
