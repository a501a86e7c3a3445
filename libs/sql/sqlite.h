// A database in one SQLite file.
#pragma once

#include <filesystem>
#include <memory>

#include "libs/sql/database.h"
#include "libs/sql/options.h"

namespace arbiter::sql {

// A file that it makes is readable by its owner alone.
StatusOr<std::unique_ptr<Database>> open_sqlite(const std::filesystem::path& file,
                                                const Options& options = {});

}  // namespace arbiter::sql
