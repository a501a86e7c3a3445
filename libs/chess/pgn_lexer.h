// Cuts PGN into tokens, leaving out comments and annotations.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "libs/base/time.h"

namespace arbiter::chess {

struct PgnToken {
  enum class Kind : std::uint8_t {
    kTag,          // `text` is its name
    kBrokenTag,    // `text` is the rest of the line
    kNumber,       // `text` is its digits, followed by "..." if it is marked as Black's
    kWord,         // a move, or anything else that is not PGN
    kResult,       // `text` is its standard spelling
    kOpen,         // of a variation
    kClose,        // of a variation
    kOpenComment,  // a comment that is never closed; the tokens go on where the next game seems to start
  };

  Kind kind{};
  bool starts_line = false;
  bool after_empty_line = false;
  std::size_t line = 0;
  std::string text;
  std::string value;            // of a tag
  std::optional<Millis> clock;  // from the comments that follow
};

// The text must be UTF-8 with line feeds. Runs in linear time.
std::vector<PgnToken> lex_pgn(std::string_view text);

// The standard spelling, if the whole text is a result.
std::optional<std::string_view> parse_result(std::string_view text);

}  // namespace arbiter::chess
