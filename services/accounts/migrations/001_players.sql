CREATE TABLE players (
  player_id TEXT PRIMARY KEY,
  username TEXT NOT NULL,
  created_ms BIGINT NOT NULL
);

CREATE UNIQUE INDEX players_by_name ON players (lower(username));

CREATE TABLE token_keys (
  generation BIGINT PRIMARY KEY,
  secret BYTEA NOT NULL
);
