-- The results feed: truth, like the log. A correction names the game's first entry in `corrects`.
CREATE TABLE results (
    position BIGINT PRIMARY KEY,
    game_id TEXT NOT NULL,
    seq BIGINT NOT NULL,
    ruleset TEXT NOT NULL,
    corrects BIGINT,
    outcome TEXT NOT NULL,
    UNIQUE (game_id, seq)
);
CREATE INDEX results_in_rating_order ON results (ruleset, position) WHERE corrects IS NULL;

CREATE TRIGGER results_are_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON results
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- Accounts that an admin keeps off the leaderboards.
CREATE TABLE exclusions (
    player_id TEXT PRIMARY KEY,
    excluded_by TEXT NOT NULL,
    reason TEXT,
    excluded_at BIGINT NOT NULL
);

-- Work in hand: the ruleset's games after this position are still to be rated again.
CREATE TABLE rerates (
    ruleset TEXT PRIMARY KEY,
    position BIGINT NOT NULL
);

-- The tables below are read models, which `triomphe rebuild` restores.

-- A player's record on one board after each game. `period` is 'all' or a month.
CREATE TABLE rating_history (
    player_id TEXT NOT NULL,
    ruleset TEXT NOT NULL,
    period TEXT NOT NULL,
    position BIGINT NOT NULL,
    side INTEGER NOT NULL,
    place INTEGER NOT NULL CHECK (place > 0),
    record TEXT NOT NULL,
    PRIMARY KEY (player_id, ruleset, period, position)
);
-- The condition always holds. It keeps this index from queries that do not repeat it: short of
-- statistics, PostgreSQL would walk it to find one player's last record.
CREATE INDEX rating_history_by_game ON rating_history (ruleset, position) WHERE place > 0;

-- The latest of those records, with the columns that pages are ordered and filtered by.
CREATE TABLE leaderboard (
    player_id TEXT NOT NULL,
    ruleset TEXT NOT NULL,
    period TEXT NOT NULL,
    rating BIGINT NOT NULL,
    wins BIGINT NOT NULL,
    established INTEGER NOT NULL,
    listed INTEGER NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (player_id, ruleset, period)
);
CREATE INDEX leaderboard_by_rating ON leaderboard (ruleset, period, rating, player_id)
    WHERE listed = 1;
CREATE INDEX leaderboard_by_wins ON leaderboard (ruleset, period, wins, player_id)
    WHERE listed = 1;
CREATE INDEX leaderboard_established_by_rating ON leaderboard (ruleset, period, rating, player_id)
    WHERE listed = 1 AND established = 1;
CREATE INDEX leaderboard_established_by_wins ON leaderboard (ruleset, period, wins, player_id)
    WHERE listed = 1 AND established = 1;

-- How many listed players have a rating (or wins) from `low` up to `low + width`.
CREATE TABLE leaderboard_tallies (
    ruleset TEXT NOT NULL,
    period TEXT NOT NULL,
    measure TEXT NOT NULL,
    width INTEGER NOT NULL,
    low BIGINT NOT NULL,
    players BIGINT NOT NULL,
    established BIGINT NOT NULL,
    PRIMARY KEY (ruleset, period, measure, width, low)
);

-- Changes whenever a board does. Cached pages are kept under it.
CREATE TABLE leaderboard_versions (
    ruleset TEXT NOT NULL,
    period TEXT NOT NULL,
    version TEXT NOT NULL,
    PRIMARY KEY (ruleset, period)
);
