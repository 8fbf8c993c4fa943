-- The tables that waited in `matchmaking` do not say what each of their players asked for.
DROP TABLE matchmaking;

-- Each player who waits at a table that matchmaking fills. `terms` is a digest of the ruleset, the
-- options, the clock and what happens when a player leaves. `rating` is in hundredths.
CREATE TABLE seekers (
    terms TEXT NOT NULL,
    player TEXT NOT NULL,
    game_id TEXT NOT NULL,
    partner TEXT,
    rating BIGINT NOT NULL,
    program INTEGER NOT NULL,
    mixed INTEGER NOT NULL,
    asked_at BIGINT NOT NULL,
    PRIMARY KEY (terms, player)
);
CREATE INDEX seekers_by_game ON seekers (game_id);
