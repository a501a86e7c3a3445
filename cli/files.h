// The files that a user names on the command line.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "libs/base/status.h"
#include "libs/chess/pgn_replay.h"

namespace arbiter::cli {

inline constexpr Reason kBadFile{StatusCode::kInvalidArgument, "BAD_FILE"};

// For messages. The path "-" is standard input.
std::string file_name(const std::string& path);

StatusOr<std::string> read_file(const std::string& path, std::size_t most_mebibytes);

// As chess::replay_pgn gives them.
StatusOr<std::vector<StatusOr<chess::ReplayedGame>>> read_games(const std::string& path);

// A reader finds either the whole text or no file.
Status write_file(const std::filesystem::path& path, std::string_view text);

}  // namespace arbiter::cli
