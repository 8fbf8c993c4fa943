-- `created_at` repeats the game's, so that a page of a player's games is one walk of an index.
ALTER TABLE seats ADD COLUMN created_at BIGINT;
UPDATE seats SET created_at = (SELECT created_at FROM games WHERE id = game_id);
CREATE INDEX seats_by_age ON seats (player, created_at, game_id) WHERE player IS NOT NULL;
CREATE INDEX open_seats_by_age ON seats (player, created_at, game_id)
    WHERE player IS NOT NULL AND ended_at IS NULL;

-- Written to, to learn whether a write can commit.
CREATE TABLE write_checks (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    checks BIGINT NOT NULL
);
