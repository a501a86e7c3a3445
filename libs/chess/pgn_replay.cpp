#include "libs/chess/pgn_replay.h"

#include <utility>

#include "libs/base/reasons.h"
#include "libs/chess/ascii.h"
#include "libs/chess/game.h"
#include "libs/chess/move_reader.h"
#include "libs/chess/move_writer.h"
#include "libs/chess/pgn_reader.h"
#include "libs/chess/unicode.h"

namespace arbiter::chess {
namespace {

bool means_standard(std::string_view variant) {
  std::string name = to_lower(plain_notation(variant));
  std::erase(name, ' ');
  return name.empty() || name == "standard" || name == "fromposition" || name == "chess" || name == "normal";
}

StatusOr<Position> first_position(const PgnGame& game, std::size_t number) {
  const auto at_tag = [&](std::size_t tag, const Status& error) {
    return located(fmt::format("game {}, line {}, {} tag", number, game.tag_lines[tag], game.tags[tag].name),
                   error);
  };
  // The variant comes first, as it explains a FEN that standard chess would refuse.
  std::optional<std::size_t> fen;
  for (std::size_t i = 0; i < game.tags.size(); ++i) {
    const PgnTag& tag = game.tags[i];
    if (equal_in_any_case(tag.name, "FEN") && !tag.value.empty()) fen = i;
    if (equal_in_any_case(tag.name, "Variant") && !means_standard(tag.value)) {
      return at_tag(i, reason::kBadPgn("the variant is \"{}\", and only standard chess can be replayed",
                                       excerpt(tag.value)));
    }
  }
  if (!fen) return Position::initial();
  // A check on the waiting king is an ordinary one after the first move, so a game may start with it.
  auto position =
      Position::from_fen(game.tags[*fen].value,
                         game.moves.empty() ? WaitingKingInCheck::kRefused : WaitingKingInCheck::kTolerated);
  if (!position.ok()) return at_tag(*fen, reason::kBadPgn("{}", message_of(position.status())));
  return position;
}

std::string_view result_of(End end, Colour turn) {
  if (end != End::kCheckmate) return "1/2-1/2";
  return turn == Colour::kWhite ? "0-1" : "1-0";
}

StatusOr<ReplayedGame> replay(PgnGame written, std::size_t number) {
  TRY(const Position start, first_position(written, number));
  Game game(start);
  const auto at_line = [&](std::size_t line, const Status& error) {
    const Setup& setup = game.position().setup();
    return located(
        fmt::format("game {}, line {}, move {} ({})", number, line, setup.move_number, name_of(setup.turn)),
        error);
  };

  ReplayedGame replayed;
  std::optional<End> end = game.end();
  for (const PgnWord& word : written.moves) {
    if (end) break;
    const auto move = read_move(game.position(), word.text);
    if (!move.ok()) return at_line(word.line, move.status());
    replayed.moves.push_back({write_uci(*move), write_san(game.position(), *move), word.clock});
    game.play(*move);
    end = game.end();
  }
  // Even past the end a fault is reported, since it may have swallowed another game.
  if (written.fault) return at_line(written.fault->line, reason::kBadPgn("{}", written.fault->cause));

  replayed.tags = std::move(written.tags);
  if (start != Position::initial()) replayed.start_fen = start.fen();
  replayed.end = end ? end_name(*end) : "none";
  replayed.fen = game.position().fen();
  replayed.result = end ? result_of(*end, game.position().turn()) : written.result;
  return replayed;
}

}  // namespace

StatusOr<std::vector<StatusOr<ReplayedGame>>> replay_pgn(std::string_view text) {
  std::vector<StatusOr<ReplayedGame>> games;
  for (PgnGame& written : read_pgn(text)) games.push_back(replay(std::move(written), games.size() + 1));
  if (games.empty()) {
    return reason::kBadPgn(
        "the text holds no game: PGN has tags like [White \"Tal\"], or moves like 1. e4 e5, or both");
  }
  return games;
}

}  // namespace arbiter::chess
