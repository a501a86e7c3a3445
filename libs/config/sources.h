// Gives a table the settings that do not come as flags. What is read later wins: file, variables, flags.
//
// One file and one environment serve a whole platform. So a name that only `others` declares, which is the
// table of the platform's other command, is passed over. Any other unknown name is an error.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "libs/config/table.h"

namespace arbiter::config {

using Variables = std::map<std::string, std::string>;

// The process's ARBITER_* variables.
Variables environment_variables();

// Declares the option that names the settings file.
void declare_file(Table& table, std::string& path);

Status apply_file(const Table& table, const Table& others, std::string_view name, std::string_view text);
Status apply_variables(const Table& table, const Table& others, const Variables& variables);

}  // namespace arbiter::config
