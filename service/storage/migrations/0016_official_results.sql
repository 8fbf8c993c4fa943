-- An ended game's official scores, places and ending, as JSON, so that a list folds no log. Each
-- node fills it in for the games that ended earlier, and finds them by this index.
ALTER TABLE games ADD COLUMN official TEXT;
CREATE INDEX games_without_official ON games (id) WHERE official IS NULL AND ended_at IS NOT NULL;
