-- `peak` is the highest settled rating at this stake. A player's peak is the highest over a variant's rows.
CREATE TABLE ratings (
  player_id TEXT NOT NULL,
  variant TEXT NOT NULL,
  stake BIGINT NOT NULL,
  rating DOUBLE PRECISION NOT NULL,
  deviation DOUBLE PRECISION NOT NULL,
  volatility DOUBLE PRECISION NOT NULL,
  games BIGINT NOT NULL,
  last_game_ms BIGINT NOT NULL,
  peak DOUBLE PRECISION,
  PRIMARY KEY (player_id, variant, stake)
);

-- One row for each player of each rated game. It is what makes rating a game happen once.
CREATE TABLE rating_changes (
  game_id TEXT NOT NULL,
  player_id TEXT NOT NULL,
  variant TEXT NOT NULL,
  stake BIGINT NOT NULL,
  ended_ms BIGINT NOT NULL,
  rating_before DOUBLE PRECISION NOT NULL,
  rating_after DOUBLE PRECISION NOT NULL,
  PRIMARY KEY (game_id, player_id)
);
