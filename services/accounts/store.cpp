#include "services/accounts/store.h"

#include <array>

#include "libs/wire/values.h"
#include "services/accounts/migrations/001_players.sql.h"

namespace arbiter::accounts::store {

std::span<const std::string_view> migrations() {
  static constexpr std::array kMigrations{embedded::accounts_service::players_sql};
  return kMigrations;
}

StatusOr<Bytes32> load_token_key(sql::Transaction& transaction, const Bytes32& first) {
  transaction.execute("INSERT INTO token_keys VALUES (1, $1) ON CONFLICT DO NOTHING",
                      {sql::Blob{first.raw()}});
  const auto row = transaction.find("SELECT secret FROM token_keys WHERE generation = 1", {});
  return wire::bytes_field("the stored token key", row.value().blob(0));
}

bool insert(sql::Transaction& transaction, const Account& account) {
  return transaction
      .find("INSERT INTO players VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING player_id",
            {account.id.text(), account.username, unix_millis(account.created)})
      .has_value();
}

std::optional<Account> find(sql::Transaction& transaction, const PlayerId& id) {
  const auto row =
      transaction.find("SELECT username, created_ms FROM players WHERE player_id = $1", {id.text()});
  if (!row) return std::nullopt;
  return Account{id, row->text(0), from_unix_millis(row->integer(1))};
}

}  // namespace arbiter::accounts::store
