-- Old keys stay: a game's receipt is signed with the key that signed its offer.
CREATE TABLE signing_keys (
  generation BIGINT PRIMARY KEY,
  seed BYTEA NOT NULL,
  created_ms BIGINT NOT NULL
);

-- `stage` is one of offered, drawn, played, abandoned and aborted. `offer` is an arbiter.api.v1.ColourOffer.
CREATE TABLE offers (
  game_id TEXT PRIMARY KEY,
  stage TEXT NOT NULL,
  offer BYTEA NOT NULL,
  server_seed BYTEA NOT NULL,
  dice_seed BYTEA NOT NULL,
  username_0 TEXT NOT NULL,
  salt_0 BYTEA NOT NULL,
  seed_0 BYTEA NOT NULL,
  username_1 TEXT NOT NULL,
  salt_1 BYTEA NOT NULL,
  seed_1 BYTEA NOT NULL
);

-- How many offers are at each stage, so that the public counts need no scan.
CREATE TABLE offer_counts (
  stage TEXT PRIMARY KEY,
  offers BIGINT NOT NULL
);
