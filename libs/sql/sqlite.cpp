#include "libs/sql/sqlite.h"

#include <fcntl.h>
#include <sqlite3.h>
#include <unistd.h>

#include <algorithm>
#include <exception>
#include <unordered_map>
#include <utility>

#include "libs/async/scope.h"
#include "libs/async/worker.h"
#include "libs/base/reasons.h"

namespace arbiter::sql {
namespace {

constexpr std::size_t kMostWaiting = 20'000;

struct Failure {
  Status status;
};

class Connection final : public Transaction {
 public:
  explicit Connection(sqlite3* handle) : handle_(handle, sqlite3_close) {}

  std::vector<Row> query(std::string_view statement, Values parameters) override {
    const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_reset)> running(prepared(statement), sqlite3_reset);
    int index = 0;
    for (const Value& parameter : parameters) check(bind(running.get(), ++index, parameter));
    std::vector<Row> rows;
    int step = SQLITE_ROW;
    while ((step = sqlite3_step(running.get())) == SQLITE_ROW) {
      Row& row = rows.emplace_back();
      for (int i = 0; i < sqlite3_column_count(running.get()); ++i)
        row.values.push_back(column(running.get(), i));
    }
    if (step != SQLITE_DONE) check(step);
    return rows;
  }

  void script(std::string_view statements) override {
    check(sqlite3_exec(handle_.get(), std::string(statements).c_str(), nullptr, nullptr, nullptr));
  }

  bool in_transaction() const { return sqlite3_get_autocommit(handle_.get()) == 0; }

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

  void check(int code) const {
    if (code == SQLITE_OK) return;
    const bool passing = code == SQLITE_BUSY || code == SQLITE_FULL || code == SQLITE_IOERR;
    throw Failure{
        (passing ? reason::kUnavailable : reason::kInternal)("SQLite: {}", sqlite3_errmsg(handle_.get()))};
  }

  sqlite3_stmt* prepared(std::string_view statement) {
    if (const auto found = statements_.find(statement); found != statements_.end())
      return found->second.get();
    // SQLite numbers ?1 as written, but $1 by first appearance.
    std::string text(statement);
    std::replace(text.begin(), text.end(), '$', '?');
    sqlite3_stmt* made = nullptr;
    check(sqlite3_prepare_v2(handle_.get(), text.c_str(), -1, &made, nullptr));
    statements_.emplace(statement, Statement(made, sqlite3_finalize));
    return made;
  }

  static int bind(sqlite3_stmt* statement, int index, const Value& value) {
    if (const auto* integer = std::get_if<std::int64_t>(&value))
      return sqlite3_bind_int64(statement, index, *integer);
    if (const auto* real = std::get_if<double>(&value)) return sqlite3_bind_double(statement, index, *real);
    if (const auto* text = std::get_if<std::string>(&value)) {
      return sqlite3_bind_text64(statement, index, text->data(), text->size(), SQLITE_STATIC, SQLITE_UTF8);
    }
    if (const auto* blob = std::get_if<Blob>(&value)) {
      return sqlite3_bind_blob64(statement, index, blob->bytes.data(), blob->bytes.size(), SQLITE_STATIC);
    }
    return sqlite3_bind_null(statement, index);
  }

  static Value column(sqlite3_stmt* statement, int index) {
    const int type = sqlite3_column_type(statement, index);
    if (type == SQLITE_NULL) return Null();
    if (type == SQLITE_INTEGER) return static_cast<std::int64_t>(sqlite3_column_int64(statement, index));
    if (type == SQLITE_FLOAT) return sqlite3_column_double(statement, index);
    const auto* data = static_cast<const char*>(sqlite3_column_blob(statement, index));
    std::string bytes(data ? data : "", sqlite3_column_bytes(statement, index));
    if (type == SQLITE_TEXT) return bytes;
    return Blob{std::move(bytes)};
  }

  std::unique_ptr<sqlite3, decltype(&sqlite3_close)> handle_;
  std::unordered_map<std::string_view, Statement> statements_;
};

template <class Work>
Status catching(const Work& work) {
  try {
    return work();
  } catch (const Failure& failure) {
    return failure.status;
  } catch (const std::exception& fault) {
    return reason::kInternal("a transaction failed: {}", fault.what());
  }
}

// Transactions that wait while one commit is on its way to disk share the next, each in a savepoint.
class Sqlite final : public Database {
 public:
  explicit Sqlite(sqlite3* handle) : connection_(handle) {}

  Status configure() {
    return catching([&] {
      connection_.script("PRAGMA busy_timeout = 5000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
      return OkStatus();
    });
  }

 private:
  struct Job {
    const std::function<Status(Transaction&)>& work;
    Status status;
    async::Signal done;
  };

  Task<Status> run(Access /*access*/, const std::function<Status(Transaction&)>& work) override {
    if (waiting_.size() >= kMostWaiting) co_return reason::kOverloaded("too many transactions are waiting");
    Job job{work};
    waiting_.push_back(&job);
    if (committer_.size() == 0) committer_.spawn(commit_all());
    co_await job.done.wait();
    co_return job.status;
  }

  Task<void> commit_all() {
    while (!waiting_.empty()) {
      const std::vector<Job*> group = std::exchange(waiting_, {});
      const std::function<void()> work = [&] { commit(group); };
      co_await worker_.run(work);
      for (Job* job : group) job->done.notify();
    }
  }

  void commit(const std::vector<Job*>& group) {
    const Status committed = catching([&] {
      if (connection_.in_transaction()) connection_.execute("ROLLBACK", {});
      connection_.execute("BEGIN IMMEDIATE", {});
      for (Job* job : group) {
        connection_.execute("SAVEPOINT job", {});
        job->status = catching([&] { return job->work(connection_); });
        // Some failures, such as a full disk, end the whole transaction.
        if (!connection_.in_transaction()) return job->status;
        if (!job->status.ok()) connection_.execute("ROLLBACK TO job", {});
        connection_.execute("RELEASE job", {});
      }
      connection_.execute("COMMIT", {});
      return OkStatus();
    });
    if (committed.ok()) return;
    for (Job* job : group) job->status = committed;
  }

  Connection connection_;  // the worker's thread only
  std::vector<Job*> waiting_;
  async::Scope committer_;
  async::Worker worker_;
};

}  // namespace

StatusOr<std::unique_ptr<Database>> open_sqlite(const std::filesystem::path& file) {
  // SQLite would make it readable by all. Its journals copy the mode of the file.
  const int made = open(file.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0600);
  if (made >= 0) close(made);
  sqlite3* handle = nullptr;
  const int opened =
      sqlite3_open_v2(file.c_str(), &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
  auto database = std::make_unique<Sqlite>(handle);
  if (opened != SQLITE_OK)
    return reason::kUnavailable("cannot open {}: {}", file.string(), sqlite3_errstr(opened));
  TRY_OK(located(file.string(), database->configure()));
  return database;
}

}  // namespace arbiter::sql
