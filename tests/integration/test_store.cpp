#include "tests/integration/test_store.h"

#include <gtest/gtest.h>

#include <cstdlib>

#include "tests/integration/postgres_server.h"

namespace arbiter::test {

TestStore::Engine TestStore::chosen_engine() {
  const char* const set = std::getenv("TEST_ARBITER_STORE");
  const std::string name = set ? set : "sqlite";
  if (name == "sqlite") return Engine::kSqlite;
  if (name == "postgres") return Engine::kPostgres;
  throw std::runtime_error("TEST_ARBITER_STORE is sqlite or postgres, not " + name);
}

TestStore::TestStore(Engine engine) {
  if (engine == Engine::kSqlite) return;
  static int made = 0;
  database_ = fmt::format("test_{}", ++made);
  PostgresServer::shared().start();
  PostgresServer::shared().execute("CREATE DATABASE " + database_);
}

TestStore::~TestStore() {
  if (database_.empty()) return;
  EXPECT_NO_THROW({
    PostgresServer::shared().start();
    PostgresServer::shared().execute(fmt::format("DROP DATABASE {} WITH (FORCE)", database_));
  });
}

server::StoreLocation TestStore::location() const {
  return {.data = folder_.path(), .url = database_.empty() ? "" : PostgresServer::shared().url(database_)};
}

}  // namespace arbiter::test
