-- No rating is worked out again: a game that is already in the feed keeps the way it was rated.

-- For a duplicate table: what it has in common with those that played the same deals.
ALTER TABLE results ADD COLUMN deals TEXT;
CREATE INDEX results_by_deals ON results (deals) WHERE deals IS NOT NULL;

ALTER TABLE leaderboard ADD COLUMN bot INTEGER NOT NULL DEFAULT 0;
CREATE INDEX leaderboard_bots_by_rating ON leaderboard (ruleset, period, rating, player_id)
    WHERE listed = 1 AND bot = 1;
CREATE INDEX leaderboard_bots_by_wins ON leaderboard (ruleset, period, wins, player_id)
    WHERE listed = 1 AND bot = 1;

-- The bot accounts among `players` and `established`.
ALTER TABLE leaderboard_tallies ADD COLUMN bot_players BIGINT NOT NULL DEFAULT 0;
ALTER TABLE leaderboard_tallies ADD COLUMN bot_established BIGINT NOT NULL DEFAULT 0;
