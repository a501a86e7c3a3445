// arbiter audit: recomputes every balance and rating, and checks every receipt.
#include "cli/audit/records.h"
#include "cli/command.h"
#include "libs/async/loop.h"

namespace arbiter::cli {
namespace {

class Audit final : public Command {
 public:
  void declare(config::Table& table) override { where_.declare(table); }

  Status run() override {
    async::Loop loop;
    TRY(const audit::Totals totals, loop.run(audit::check_records(where_)));
    fmt::print("Everything adds up: {} accounts, {} rated games, {} receipts.\n", totals.accounts,
               totals.rated_games, totals.receipts);
    return OkStatus();
  }

 private:
  server::StoreLocation where_;
};

}  // namespace

std::unique_ptr<Command> audit_command() { return std::make_unique<Audit>(); }

}  // namespace arbiter::cli
