-- Events that have no position in the feed yet. `runs` is a JSON list, each of whose items says
-- [0 for a game or 1 for a tournament, the log's id, the first seq, the last seq].
CREATE TABLE feed_notes (
    id INTEGER PRIMARY KEY,
    runs TEXT NOT NULL
);

-- The feed's order, in blocks of runs. `position` is that of the block's last event. `tag` is
-- random, so a block that is made again after a rewind has another.
CREATE TABLE feed_blocks (
    position INTEGER PRIMARY KEY,
    tag TEXT NOT NULL,
    runs TEXT NOT NULL
);

-- A table under embargo, whose events wait from `first_seq` on.
CREATE TABLE feed_held (
    game_id TEXT PRIMARY KEY,
    first_seq INTEGER NOT NULL
) WITHOUT ROWID;

-- Triggers write the notes, so that no way of adding an event can leave it out of the feed.
CREATE TRIGGER events_are_noted AFTER INSERT ON events BEGIN
    INSERT INTO feed_notes (runs) VALUES (json_array(json_array(0, NEW.game_id, NEW.seq, NEW.seq)));
END;
CREATE TRIGGER tournament_events_are_noted AFTER INSERT ON tournament_events BEGIN
    INSERT INTO feed_notes (runs)
    VALUES (json_array(json_array(1, NEW.tournament, NEW.seq, NEW.seq)));
END;

-- One note for each log that is stored already, oldest first.
INSERT INTO feed_notes (runs)
SELECT json_array(json_array(kind, id, 1, last_seq)) FROM (
    SELECT 0 AS kind, id, created_at, (SELECT max(seq) FROM events WHERE game_id = id) AS last_seq
    FROM games
    UNION ALL
    SELECT 1, id, created_at, (SELECT max(seq) FROM tournament_events WHERE tournament = id)
    FROM tournaments
) WHERE last_seq IS NOT NULL ORDER BY created_at, id;

-- Whom a game names, as JSON. For one that is stored already, a node fills it in when it needs it.
ALTER TABLE games ADD COLUMN readers TEXT;
CREATE INDEX tournament_members_by_tournament ON tournament_members (tournament);

DROP INDEX tournament_events_by_request;
