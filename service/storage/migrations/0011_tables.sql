-- The names of those who sit at a table with real cards and have no account. Erasing `host`, who
-- gave the names, deletes the rows.
CREATE TABLE guests (
    game_id TEXT NOT NULL,
    seat INTEGER NOT NULL,
    host TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (game_id, seat)
);
CREATE INDEX guests_by_host ON guests (host);

-- Tables that matchmaking has set and that may still have room. `terms` is a digest of the ruleset,
-- the options, the clock and what happens when a player leaves.
CREATE TABLE matchmaking (
    game_id TEXT PRIMARY KEY,
    terms TEXT NOT NULL,
    fill_after INTEGER,
    created_at BIGINT NOT NULL
);
CREATE INDEX matchmaking_by_age ON matchmaking (terms, created_at);
