#include "libs/base/reasons.h"
#include "libs/sql/database.h"

namespace arbiter::sql {

Task<Status> migrate(Database& database, std::string service, std::span<const std::string_view> migrations) {
  co_return co_await database.transact([&](Transaction& transaction) {
    transaction.script(
        "CREATE TABLE IF NOT EXISTS schema_versions (service TEXT PRIMARY KEY, version BIGINT NOT NULL)");
    const auto row = transaction.find("SELECT version FROM schema_versions WHERE service = $1", {service});
    const std::int64_t stored = row ? row->integer(0) : 0;
    const std::int64_t known = std::ssize(migrations);
    if (stored > known) {
      return reason::kInternal(
          "the {} tables have version {}, from a newer Arbiter; this one knows version {}", service, stored,
          known);
    }
    for (const std::string_view migration : migrations.subspan(stored)) transaction.script(migration);
    transaction.execute(
        "INSERT INTO schema_versions VALUES ($1, $2) ON CONFLICT (service) DO UPDATE SET version = $2",
        {service, known});
    return OkStatus();
  });
}

}  // namespace arbiter::sql
