// arbiter settings: the table in docs/settings.md, from the declarations that the servers read.
#include <absl/strings/str_replace.h>

#include <algorithm>

#include "cli/command.h"
#include "libs/config/sources.h"

namespace arbiter::cli {
namespace {

std::string code(const std::string& text) {
  return text.empty() ? "" : "`" + absl::StrReplaceAll(text, {{"|", "\\|"}}) + "`";
}

bool declares(const config::Table& table, const config::Option& option) {
  return std::any_of(table.options().begin(), table.options().end(), [&](const config::Option& each) {
    return each.name == option.name && each.help == option.help;
  });
}

// Those of `table` that `other` has too, or else those that it lacks.
void print_section(std::string_view title, const config::Table& table, const config::Table& other,
                   bool shared) {
  fmt::print("## {}\n\n| Setting | Value | Default | Meaning |\n|---|---|---|---|\n", title);
  for (const config::Option& option : table.options()) {
    if (option.kind == config::Option::Kind::kArgument || declares(other, option) != shared) continue;
    fmt::print("| {} | {} | {} | {} |\n", code(option.name), code(option.value_name),
               code(option.default_text), option.help);
  }
}

class Settings final : public Command {
 public:
  void declare(config::Table& /*table*/) override {}

  Status run() override {
    const std::unique_ptr<Command> up = up_command();
    const std::unique_ptr<Command> serve = serve_command();
    config::Table of_up;
    config::Table of_serve;
    std::string file;
    config::declare_file(of_up, file);
    config::declare_file(of_serve, file);
    up->declare(of_up);
    serve->declare(of_serve);
    print_section("For every server", of_up, of_serve, true);
    fmt::print("\n");
    print_section("For `arbiter up`", of_up, of_serve, false);
    fmt::print("\n");
    print_section("For `arbiter serve`", of_serve, of_up, false);
    return OkStatus();
  }
};

}  // namespace

std::unique_ptr<Command> settings_command() { return std::make_unique<Settings>(); }

}  // namespace arbiter::cli
