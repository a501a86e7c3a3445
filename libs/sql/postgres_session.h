// One session with a PostgreSQL server, on which no wait is endless. Its methods throw Failure.
#pragma once

#include <libpq-fe.h>

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "libs/sql/database.h"
#include "libs/sql/options.h"

namespace arbiter::sql::postgres {

class Session {
 public:
  // It starts closed. `name` is what the server shows for it.
  Session(std::string url, std::string name, const Timeouts& timeouts);

  // Drops the session that it had, if any.
  void connect();
  void close();

  // A session that the server has ended seems open until it is next used.
  bool open() const { return PQstatus(handle_.get()) == CONNECTION_OK; }
  bool in_transaction() const { return open() && PQtransactionStatus(handle_.get()) != PQTRANS_IDLE; }
  bool aborted() const { return PQtransactionStatus(handle_.get()) == PQTRANS_INERROR; }

  std::vector<Row> query(std::string_view statement, Values parameters);
  void script(std::string_view statements);

 private:
  using Result = std::unique_ptr<PGresult, decltype(&PQclear)>;

  // The last result of a command. `sent` is what libpq answered when it was sent.
  Result await(int sent);
  void await_input(std::chrono::steady_clock::time_point deadline);
  [[noreturn]] void lose(std::string_view why);

  const std::string url_;
  const std::string name_;
  const Timeouts timeouts_;
  std::unique_ptr<PGconn, decltype(&PQfinish)> handle_{nullptr, PQfinish};
  // The names of prepared statements, by their parameters' signature and their text.
  std::map<std::string, std::string> prepared_;
};

}  // namespace arbiter::sql::postgres
