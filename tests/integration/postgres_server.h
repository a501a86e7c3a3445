// A real PostgreSQL for the whole test program, on a Unix socket in a scratch folder.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libs/process/child.h"
#include "tests/support/scratch.h"

namespace arbiter::test {

class PostgresServer {
 public:
  static constexpr std::string_view kPassword = "the-tests-own-password";

  // It starts at the first call, which must be on the main thread, and stops when the program ends.
  static PostgresServer& shared();

  PostgresServer(const PostgresServer&) = delete;
  PostgresServer& operator=(const PostgresServer&) = delete;

  std::string url(std::string_view database, std::string_view password = kPassword) const;

  // As the superuser, outside a transaction.
  void execute(const std::string& statement) const;

  // Both do nothing if it is already so.
  void start();
  void stop();

 private:
  PostgresServer();
  ~PostgresServer() { stop(); }

  process::Child launch(std::string_view program, const std::vector<std::string>& arguments) const;
  [[noreturn]] void fail(std::string_view what) const;

  Scratch folder_;
  std::optional<process::Child> process_;
};

}  // namespace arbiter::test
