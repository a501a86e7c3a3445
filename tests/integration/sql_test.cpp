#include <gtest/gtest.h>

#include <array>

#include "libs/async/scope.h"
#include "libs/sql/sqlite.h"
#include "tests/support/outcome.h"
#include "tests/support/scratch.h"

namespace arbiter::sql {
namespace {

using test::must;
using test::outcome;

constexpr std::array<std::string_view, 2> kMigrations{"CREATE TABLE things (n BIGINT PRIMARY KEY)",
                                                      "ALTER TABLE things ADD COLUMN bytes BYTEA"};

class Sql : public testing::Test {
 protected:
  Status migrate_to(std::size_t version) {
    return loop.run(migrate(*database, "test", std::span(kMigrations).first(version)));
  }

  std::vector<Row> query(std::string_view statement, Values values = {}) {
    return must(loop.run(database->transact(
        [&](Transaction& tables) -> StatusOr<std::vector<Row>> { return tables.query(statement, values); })));
  }

  async::Loop loop;
  test::Scratch scratch;
  std::unique_ptr<Database> database = must(open_sqlite(scratch.path() / "test.sqlite"));
};

TEST_F(Sql, MigrationsRunOnceAndKeepTheData) {
  must(migrate_to(1));
  query("INSERT INTO things VALUES (7)");
  must(migrate_to(2));
  must(migrate_to(2));
  EXPECT_TRUE(query("SELECT bytes FROM things WHERE n = 7").at(0).null(0));
}

TEST_F(Sql, TablesFromANewerProgramAreRefused) {
  must(migrate_to(2));
  EXPECT_EQ(outcome(migrate_to(1)), "INTERNAL");
}

TEST_F(Sql, ParametersAreNumberedAsWrittenAndStayData) {
  must(migrate_to(2));
  for (const std::string& bytes : {std::string("'); --\0\xff", 8), std::string(), std::string("123")}) {
    query("INSERT INTO things (bytes, n) VALUES ($2, $1)", {std::ssize(bytes), Blob{bytes}});
    EXPECT_EQ(query("SELECT bytes FROM things WHERE n = $1", {std::ssize(bytes)}).at(0).blob(0), bytes);
  }
}

Task<void> insert(Database& database, std::int64_t n) {
  const Status status = co_await database.transact([n](Transaction& tables) {
    tables.execute("INSERT INTO things (n) VALUES ($1)", {n});
    if (n % 3 == 1) tables.execute("INSERT INTO things (n) VALUES ($1)", {n});
    return n % 3 == 2 ? absl::AbortedError("changed its mind") : OkStatus();
  });
  EXPECT_EQ(status.ok(), n % 3 == 0);
}

TEST_F(Sql, ATransactionThatFailsLeavesNothingAndHarmsNoOther) {
  must(migrate_to(1));
  async::Scope together;
  for (int n = 0; n < 30; ++n) together.spawn(insert(*database, n));
  loop.run(together.join());
  const std::vector<Row> rows = query("SELECT n FROM things");
  EXPECT_EQ(rows.size(), 10U);
  for (const Row& row : rows) EXPECT_EQ(row.integer(0) % 3, 0);
}

}  // namespace
}  // namespace arbiter::sql
