-- The truth. `body` is the hashed bytes. The last three columns are set on the first row of an
-- append that came with an Idempotency-Key.
CREATE TABLE events (
    game_id TEXT NOT NULL,
    seq INTEGER NOT NULL,
    body BLOB NOT NULL,
    hash BLOB NOT NULL,
    key_digest BLOB,
    request_digest BLOB,
    last_seq INTEGER,
    PRIMARY KEY (game_id, seq)
) WITHOUT ROWID;

CREATE TRIGGER events_refuse_update BEFORE UPDATE ON events
    BEGIN SELECT RAISE(ABORT, 'events is append-only'); END;
CREATE TRIGGER events_refuse_delete BEFORE DELETE ON events
    BEGIN SELECT RAISE(ABORT, 'events is append-only'); END;

-- The rest changes in an append's own transaction.

-- A game whose public result appeared or changed at `seq`, until the results feed takes it.
CREATE TABLE outbox (
    game_id TEXT NOT NULL,
    seq INTEGER NOT NULL,
    PRIMARY KEY (game_id, seq)
) WITHOUT ROWID;

-- Look at the game no later than `due_at`, as was known at `seq`.
CREATE TABLE deadlines (
    game_id TEXT PRIMARY KEY,
    seq INTEGER NOT NULL,
    due_at BIGINT NOT NULL,
    bot_turn INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
CREATE INDEX deadlines_by_time ON deadlines (bot_turn, due_at);

-- The lobby: a read model, which can be rebuilt from the log.
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    ruleset TEXT NOT NULL,
    status TEXT NOT NULL,
    visibility TEXT NOT NULL,
    rated INTEGER NOT NULL,
    imported INTEGER NOT NULL,
    released INTEGER NOT NULL,
    creator TEXT,
    tournament TEXT,
    turn_seconds INTEGER,
    created_at BIGINT NOT NULL,
    ended_at BIGINT
) WITHOUT ROWID;
CREATE INDEX games_by_age ON games (created_at, id);
CREATE INDEX games_by_status ON games (status, created_at, id);
CREATE INDEX games_by_ruleset ON games (ruleset, created_at, id);
CREATE INDEX games_by_creator ON games (creator, status);
CREATE INDEX games_by_tournament ON games (tournament) WHERE tournament IS NOT NULL;

-- `kind` is open, reserved, player or bot. `ended_at` repeats the game's, so that a player's
-- present games are found without reading all their past ones.
CREATE TABLE seats (
    game_id TEXT NOT NULL,
    seat INTEGER NOT NULL,
    kind TEXT NOT NULL,
    player TEXT,
    level TEXT,
    ended_at BIGINT,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player, ended_at, game_id) WHERE player IS NOT NULL;

-- When some node last served, and the gaps in that, which are given back to the clocks.
CREATE TABLE heartbeat (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    beat_at BIGINT NOT NULL
);
CREATE TABLE outages (
    ended_at BIGINT PRIMARY KEY,
    began_at BIGINT NOT NULL
);
