// Lets a test speak of positions and moves in text.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "libs/chess/ascii.h"
#include "libs/chess/fen.h"
#include "libs/chess/game.h"
#include "libs/chess/move_reader.h"
#include "libs/chess/move_writer.h"

namespace arbiter::chess {

inline std::string described(const Status& error) { return reason_of(error) + ": " + message_of(error); }

inline Position position_of(std::string_view fen) {
  const auto position = Position::from_fen(fen);
  EXPECT_TRUE(position.ok()) << fen << ": " << message_of(position.status());
  return position.value_or(Position::initial());
}

// The move in UCI, or else "REASON: message".
inline std::string reading(std::string_view fen, std::string_view text) {
  const auto move = read_move(position_of(fen), text);
  return move.ok() ? write_uci(*move) : described(move.status());
}

// The moves are separated by spaces.
inline Game played(std::string_view fen, std::string_view moves) {
  Game game(position_of(fen));
  for (auto text = take_word(moves); !text.empty(); text = take_word(moves)) {
    const auto move = read_move(game.position(), text);
    EXPECT_TRUE(move.ok()) << message_of(move.status());
    if (move.ok()) game.play(*move);
  }
  return game;
}

inline std::string fen_after(std::string_view fen, std::string_view moves) {
  return played(fen, moves).position().fen();
}

inline std::string_view end_after(std::string_view fen, std::string_view moves) {
  const auto end = played(fen, moves).end();
  return end ? end_name(*end) : "none";
}

}  // namespace arbiter::chess
