// Transactions, off the loop. Statements are written with $1, $2, … in SQL that any engine behind this takes.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "libs/async/task.h"
#include "libs/base/status.h"

namespace arbiter::sql {

struct Blob {
  std::string bytes;
};

using Null = std::monostate;
using Value = std::variant<Null, std::int64_t, double, std::string, Blob>;
using Values = std::initializer_list<Value>;

// Asking for the wrong type fails the transaction.
struct Row {
  std::vector<Value> values;

  bool null(std::size_t i) const { return std::holds_alternative<Null>(values.at(i)); }
  std::int64_t integer(std::size_t i) const { return std::get<std::int64_t>(values.at(i)); }
  double real(std::size_t i) const { return std::get<double>(values.at(i)); }
  const std::string& text(std::size_t i) const { return std::get<std::string>(values.at(i)); }
  const std::string& blob(std::size_t i) const { return std::get<Blob>(values.at(i)).bytes; }
};

// A statement that fails throws, which rolls the transaction back and becomes its error.
class Transaction {
 public:
  virtual ~Transaction() = default;

  // `statement` must be a constant, as it is prepared once. A text parameter that is not UTF-8, or holds a
  // NUL, is BAD_REQUEST. Text columns sort and compare by their bytes; on PostgreSQL an expression with no
  // column in it, as in `$1 < $2`, follows the server's locale. A truth value comes back as 0 or 1.
  virtual std::vector<Row> query(std::string_view statement, Values parameters) = 0;

  // Several statements, with no parameters.
  virtual void script(std::string_view statements) = 0;

  void execute(std::string_view statement, Values parameters) { query(statement, parameters); }

  std::optional<Row> find(std::string_view statement, Values parameters) {
    std::vector<Row> rows = query(statement, parameters);
    return rows.empty() ? std::nullopt : std::optional(std::move(rows.front()));
  }
};

class Database {
 public:
  virtual ~Database() = default;

  // `work` is (Transaction&) -> Status or StatusOr<T>. It runs on another thread, as if alone in the
  // database, and its changes are on disk when this returns OK. If it returns an error, none of them is kept.
  // It is never run twice. After UNAVAILABLE, as when a connection is lost during the commit, either all of
  // its changes are kept or none.
  template <class Work>
  Task<std::invoke_result_t<Work, Transaction&>> transact(Work work) {
    return with_result(Access::kWrite, std::move(work));
  }

  // The same for work that changes nothing. It sees one snapshot, which holds every transaction that has
  // returned, and it does not wait for writers. A statement that writes fails.
  template <class Work>
  Task<std::invoke_result_t<Work, Transaction&>> read(Work work) {
    return with_result(Access::kRead, std::move(work));
  }

 protected:
  enum class Access : std::uint8_t { kRead, kWrite };

 private:
  template <class Work>
  Task<std::invoke_result_t<Work, Transaction&>> with_result(Access access, Work work) {
    using Result = std::invoke_result_t<Work, Transaction&>;
    Result result;
    const std::function<Status(Transaction&)> body = [&](Transaction& transaction) {
      result = work(transaction);
      if constexpr (std::is_same_v<Result, Status>) {
        return result;
      } else {
        return result.status();
      }
    };
    CO_TRY_OK(co_await run(access, body));
    co_return result;
  }

  virtual Task<Status> run(Access access, const std::function<Status(Transaction&)>& work) = 0;
};

// Applies those of a service's migrations that the database lacks. The schema's version is their number.
Task<Status> migrate(Database& database, std::string service, std::span<const std::string_view> migrations);

}  // namespace arbiter::sql
