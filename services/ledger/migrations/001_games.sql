-- A row for every pool game. The blobs are an arbiter.rulebook.v1.Rulebook, an arbiter.ledger.v1.Outcome and
-- an arbiter.api.v1.Settled. `check_ms` is when the sweeper next looks at the row, until all is done.
CREATE TABLE games (
  game_id TEXT PRIMARY KEY,
  terms TEXT NOT NULL,
  player_0 TEXT NOT NULL,
  player_1 TEXT NOT NULL,
  rulebook BYTEA NOT NULL,
  opened_ms BIGINT NOT NULL,
  check_ms BIGINT,
  outcome BYTEA,
  settlement BYTEA
);

CREATE INDEX games_to_check ON games (check_ms) WHERE check_ms IS NOT NULL;

-- The key is what gives a player one open game at most, even if Redis forgets.
CREATE TABLE open_seats (
  player_id TEXT PRIMARY KEY,
  game_id TEXT NOT NULL
);

-- Each is an arbiter.api.v1.Receipt.
CREATE TABLE receipts (
  game_id TEXT PRIMARY KEY,
  receipt BYTEA NOT NULL
);

CREATE TABLE history (
  player_id TEXT NOT NULL,
  ended_ms BIGINT NOT NULL,
  game_id TEXT NOT NULL,
  PRIMARY KEY (player_id, ended_ms, game_id)
);
