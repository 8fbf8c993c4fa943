-- Events that have no position in the feed yet. `runs` is a JSON list, each of whose items says
-- [0 for a game or 1 for a tournament, the log's id, the first seq, the last seq].
CREATE TABLE feed_notes (
    id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    runs TEXT NOT NULL
);

-- The feed's order, in blocks of runs. `position` is that of the block's last event. `tag` is
-- random, so a block that is made again after a rewind has another.
CREATE TABLE feed_blocks (
    position BIGINT PRIMARY KEY,
    tag TEXT NOT NULL,
    runs TEXT NOT NULL
);

-- A table under embargo, whose events wait from `first_seq` on.
CREATE TABLE feed_held (
    game_id TEXT PRIMARY KEY,
    first_seq INTEGER NOT NULL
);

-- Triggers write the notes, so that no way of adding an event can leave it out of the feed.
CREATE FUNCTION note_game_events() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO feed_notes (runs) SELECT json_agg(run) FROM (
        SELECT json_build_array(0, game_id, min(seq), max(seq)) AS run FROM added GROUP BY game_id
    ) runs HAVING count(*) > 0;
    RETURN NULL;
END
$$;
CREATE TRIGGER events_are_noted AFTER INSERT ON events
    REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION note_game_events();

CREATE FUNCTION note_tournament_events() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO feed_notes (runs)
    SELECT json_build_array(json_build_array(1, tournament, min(seq), max(seq)))
    FROM added GROUP BY tournament;
    RETURN NULL;
END
$$;
CREATE TRIGGER tournament_events_are_noted AFTER INSERT ON tournament_events
    REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION note_tournament_events();

-- One note for each log that is stored already, oldest first.
INSERT INTO feed_notes (runs)
SELECT json_build_array(json_build_array(kind, id, 1, last_seq)) FROM (
    SELECT 0 AS kind, id, created_at, (SELECT max(seq) FROM events WHERE game_id = id) AS last_seq
    FROM games
    UNION ALL
    SELECT 1, id, created_at, (SELECT max(seq) FROM tournament_events WHERE tournament = id)
    FROM tournaments
) logs WHERE last_seq IS NOT NULL ORDER BY created_at, id;

-- Whom a game names, as JSON. For one that is stored already, a node fills it in when it needs it.
ALTER TABLE games ADD COLUMN readers TEXT;
CREATE INDEX tournament_members_by_tournament ON tournament_members (tournament);

DROP INDEX tournament_events_by_request;
