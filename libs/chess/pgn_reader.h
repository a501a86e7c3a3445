// Splits PGN, as programs and people really save it, into games. The moves are not yet judged.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libs/base/time.h"
#include "libs/chess/pgn_tag.h"

namespace arbiter::chess {

// Lines count from 1.
struct PgnWord {
  std::string text;
  std::size_t line = 0;
  std::optional<Millis> clock;
};

struct PgnFault {
  std::string cause;
  std::size_t line = 0;
};

struct PgnGame {
  PgnTags tags;                        // in the file's order and spelling, each name once
  std::vector<std::size_t> tag_lines;  // one for each tag
  std::vector<PgnWord> moves;          // the main line, up to the fault if there is one
  std::string result = "*";            // from the end of the moves, or else from the Result tag
  std::optional<PgnFault> fault;       // the first place where the text is not PGN
};

// Takes UTF-8, UTF-16 or Latin-1, and gives UTF-8. Text between games is passed over. Runs in linear time.
std::vector<PgnGame> read_pgn(std::string_view text);

}  // namespace arbiter::chess
