// An empty store for one test, on the engine that TEST_ARBITER_STORE names: sqlite, the default, or postgres.
#pragma once

#include <cstdint>
#include <string>

#include "cli/server/stores.h"
#include "tests/support/scratch.h"

namespace arbiter::test {

class TestStore {
 public:
  enum class Engine : std::uint8_t { kSqlite, kPostgres };

  static Engine chosen_engine();

  explicit TestStore(Engine engine = chosen_engine());
  TestStore(const TestStore&) = delete;
  TestStore& operator=(const TestStore&) = delete;
  ~TestStore();

  // Its data folder is a scratch one on either engine.
  server::StoreLocation location() const;

 private:
  Scratch folder_;
  std::string database_;  // empty on SQLite
};

}  // namespace arbiter::test
