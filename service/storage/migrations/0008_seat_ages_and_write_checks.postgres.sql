-- `created_at` repeats the game's, so that a page of a player's games is one walk of an index.
ALTER TABLE seats ADD COLUMN created_at BIGINT;
UPDATE seats SET created_at = (SELECT created_at FROM games WHERE id = game_id);
CREATE INDEX seats_by_age ON seats (player, created_at, game_id) WHERE player IS NOT NULL;
CREATE INDEX open_seats_by_age ON seats (player, created_at, game_id)
    WHERE player IS NOT NULL AND ended_at IS NULL;

-- During a rolling upgrade, nodes of 1.0 still write seats without it.
CREATE FUNCTION date_seat() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE seats SET created_at = (SELECT created_at FROM games WHERE id = NEW.game_id)
    WHERE game_id = NEW.game_id AND seat = NEW.seat;
    RETURN NULL;
END
$$;
CREATE TRIGGER seats_are_dated AFTER INSERT ON seats
    FOR EACH ROW WHEN (NEW.created_at IS NULL) EXECUTE FUNCTION date_seat();

-- Written to, to learn whether a write can commit.
CREATE TABLE write_checks (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    checks BIGINT NOT NULL
);
