// Reads the public test data in place, from the folder that ARBITER_TEST_DATA names.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "libs/chess/pgn_replay.h"

namespace arbiter::chess {

// These throw where data is missing, which fails the test that asked.
inline std::filesystem::path data_folder() {
  const char* folder = std::getenv("ARBITER_TEST_DATA");
  if (folder == nullptr) throw std::runtime_error("set ARBITER_TEST_DATA to the folder that holds perft.epd");
  return folder;
}

inline std::string contents_of(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream contents;
  contents << file.rdbuf();
  return contents.str();
}

inline std::vector<std::filesystem::path> pgn_files() {
  std::vector files{data_folder() / "games.pgn", data_folder() / "rule-cases.pgn"};
  for (const auto& entry : std::filesystem::directory_iterator(data_folder() / "pgn")) {
    if (entry.path().extension() == ".pgn") files.push_back(entry.path());
  }
  return files;
}

inline std::vector<ReplayedGame> games_of(const std::string& pgn) {
  const auto replayed = replay_pgn(pgn);
  if (!replayed.ok()) throw std::runtime_error(message_of(replayed.status()));
  std::vector<ReplayedGame> games;
  for (const auto& game : *replayed) {
    if (!game.ok()) throw std::runtime_error(message_of(game.status()));
    games.push_back(*game);
  }
  return games;
}

}  // namespace arbiter::chess
