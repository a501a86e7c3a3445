#include "services/rating/store.h"

#include <array>

#include "services/rating/migrations/001_ratings.sql.h"

namespace arbiter::rating::store {

std::span<const std::string_view> migrations() {
  static constexpr std::array kMigrations{embedded::rating_service::ratings_sql};
  return kMigrations;
}

Career load(sql::Transaction& transaction, const PlayerId& player) {
  Career career;
  for (const sql::Row& row :
       transaction.query("SELECT variant, stake, rating, deviation, volatility, games, last_game_ms, peak "
                         "FROM ratings WHERE player_id = $1 ORDER BY variant, stake",
                         {player.text()})) {
    career.tracks.push_back({row.text(0),
                             {row.integer(1)},
                             {row.real(2), row.real(3), row.real(4)},
                             row.integer(5),
                             from_unix_millis(row.integer(6)),
                             row.null(7) ? std::nullopt : std::optional(row.real(7))});
  }
  return career;
}

std::optional<Change> find_change(sql::Transaction& transaction, const GameId& game, const PlayerId& player) {
  const auto row = transaction.find(
      "SELECT rating_before, rating_after FROM rating_changes WHERE game_id = $1 AND player_id = $2",
      {game.text(), player.text()});
  if (!row) return std::nullopt;
  return Change{row->real(0), row->real(1)};
}

void save(sql::Transaction& transaction, const GameId& game, const PlayerId& player, double before,
          const Track& after) {
  const std::int64_t ended = unix_millis(after.last_game);
  transaction.execute(
      "INSERT INTO ratings VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (player_id, variant, "
      "stake) "
      "DO UPDATE SET rating = $4, deviation = $5, volatility = $6, games = $7, last_game_ms = $8, peak = $9",
      {player.text(), after.variant, after.stake.amount, after.rating.rating, after.rating.deviation,
       after.rating.volatility, after.games, ended, after.peak ? sql::Value(*after.peak) : sql::Null()});
  transaction.execute(
      "INSERT INTO rating_changes VALUES ($1, $2, $3, $4, $5, $6, $7)",
      {game.text(), player.text(), after.variant, after.stake.amount, ended, before, after.rating.rating});
}

}  // namespace arbiter::rating::store
