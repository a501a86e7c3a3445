#include "tests/integration/postgres_server.h"

#include <libpq-fe.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <fstream>
#include <memory>
#include <thread>

#include "tests/support/outcome.h"

namespace arbiter::test {
namespace {

namespace fs = std::filesystem;

// PostgreSQL will not run as root, so root runs it as `nobody`.
constexpr uid_t kNobody = 65'534;

// Debian keeps the server's programs off the PATH, in a folder for each version.
std::string find_program(std::string_view name) {
  fs::path newest;
  std::error_code absent;
  for (const fs::directory_entry& version : fs::directory_iterator("/usr/lib/postgresql", absent)) {
    const fs::path programs = version.path() / "bin";
    if (fs::exists(programs / "postgres")) newest = std::max(newest, programs);
  }
  return newest / name;
}

void pause_briefly() { std::this_thread::sleep_for(std::chrono::milliseconds(5)); }

}  // namespace

PostgresServer& PostgresServer::shared() {
  static PostgresServer server;
  return server;
}

PostgresServer::PostgresServer() {
  const fs::path password = folder_.path() / "password";
  std::ofstream(password) << kPassword;
  for (const fs::path& path : {folder_.path(), password}) {
    if (geteuid() == 0 && chown(path.c_str(), kNobody, kNobody) != 0)
      fail("cannot give PostgreSQL its folder");
  }
  // A locale that does not sort by bytes, as most servers have.
  process::Child initdb = launch(
      "initdb", {"--username=arbiter", "--auth=scram-sha-256", "--pwfile=" + password.string(), "--no-sync",
                 "--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en-US"});
  while (initdb.running()) pause_briefly();
  start();
}

std::string PostgresServer::url(std::string_view database, std::string_view password) const {
  return fmt::format("postgresql://arbiter:{}@/{}?host={}&port=5432", password, database,
                     folder_.path().string());
}

void PostgresServer::execute(const std::string& statement) const {
  const std::unique_ptr<PGconn, decltype(&PQfinish)> session(PQconnectdb(url("postgres").c_str()), PQfinish);
  const std::unique_ptr<PGresult, decltype(&PQclear)> result(PQexec(session.get(), statement.c_str()),
                                                             PQclear);
  const ExecStatusType status = PQresultStatus(result.get());
  if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK) fail(PQerrorMessage(session.get()));
}

void PostgresServer::start() {
  if (process_) return;
  process_.emplace(launch("postgres", {"-k", folder_.path(), "--port=5432", "--listen_addresses=",
                                       "--fsync=off", "--shared_buffers=16MB", "--max_connections=200"}));
  const auto enough = std::chrono::steady_clock::now() + std::chrono::seconds(60);
  while (PQping(url("postgres").c_str()) != PQPING_OK) {
    if (!process_->running() || std::chrono::steady_clock::now() > enough)
      fail("PostgreSQL did not start; on Debian, apt-get install postgresql");
    pause_briefly();
  }
}

void PostgresServer::stop() {
  // On SIGTERM alone it would wait for its clients to leave.
  if (process_ && process_->running()) kill(process_->pid(), SIGINT);
  process_.reset();
}

// A change of user clears the signal that a child gets when its parent dies, so setpriv sets it again.
process::Child PostgresServer::launch(std::string_view program,
                                      const std::vector<std::string>& arguments) const {
  std::vector<std::string> command{"setpriv", "--pdeathsig=QUIT"};
  if (geteuid() == 0) {
    command.insert(command.end(), {fmt::format("--reuid={}", kNobody), fmt::format("--regid={}", kNobody),
                                   "--clear-groups"});
  }
  command.insert(command.end(), {find_program(program), "-D", folder_.path() / "data"});
  command.insert(command.end(), arguments.begin(), arguments.end());
  return must(process::Child::start({command, folder_.path() / "log"}));
}

void PostgresServer::fail(std::string_view what) const {
  throw std::runtime_error(std::string(what) + process::last_lines(folder_.path() / "log", 10));
}

}  // namespace arbiter::test
