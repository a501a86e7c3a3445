#include "cli/server/settings.h"

#include "cli/server/data_folder.h"

namespace arbiter::server {

void declare_credential(config::Table& table, std::string name, std::string help, std::string& value) {
  table.text(std::move(name), "SECRET", std::move(help), value).set = [&value](std::string_view text) {
    value = text;
    return check_credential(text);
  };
}

void Settings::declare(config::Table& table) {
  store.declare(table);
  table.text("host", "HOST", "The address to listen on; 0.0.0.0 is every one", host);
  table.choice("log-level", "The least level logged", {"debug", "info", "warn", "error"}, "info",
               [this](std::size_t index) { log_level = static_cast<telemetry::Level>(index); });
  declare_credential(table, "operator-credential",
                     "Opens the operator API; if not set, DIR/operator.credential", operator_credential);
  pairing.declare(table);
  rulebook.declare(table);
  clock.declare(table);
  game.declare(table);
  rating.declare(table);
  ledger.declare(table);
  accounts.declare(table);
  gateway.declare(table);
}

Status Settings::check() const {
  TRY_OK(rulebook.check());
  TRY_OK(gateway.check());
  return pairing.check();
}

}  // namespace arbiter::server
