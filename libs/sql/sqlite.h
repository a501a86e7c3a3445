// A database in one SQLite file.
#pragma once

#include <filesystem>
#include <memory>

#include "libs/sql/database.h"

namespace arbiter::sql {

// Makes the file, readable by its owner alone, if it is not there.
StatusOr<std::unique_ptr<Database>> open_sqlite(const std::filesystem::path& file);

}  // namespace arbiter::sql
