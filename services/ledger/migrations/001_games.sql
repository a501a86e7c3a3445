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

-- Double entry: the entries of a transfer sum to zero. Its id says what it is for, which makes it happen once.
CREATE TABLE transfers (
  transfer_id TEXT PRIMARY KEY,
  made_ms BIGINT NOT NULL
);

CREATE TABLE entries (
  transfer_id TEXT NOT NULL,
  account TEXT NOT NULL,
  amount BIGINT NOT NULL,
  PRIMARY KEY (transfer_id, account)
);

-- The sum of each account's entries. `outside` is the other side of all that has entered the platform.
CREATE TABLE balances (
  account TEXT PRIMARY KEY,
  balance BIGINT NOT NULL CHECK (balance >= 0 OR account = 'outside')
);
