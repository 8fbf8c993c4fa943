-- A back end has a row in `players` too, which holds its name and owns its key.
CREATE TABLE backends (
    id TEXT PRIMARY KEY,
    all_games INTEGER NOT NULL
);

-- For a back end's player. `name` is `short_name` with the back end's, and `name_key` is null, so
-- nothing finds them by name. `backend` outlasts an erasure, so that it still reads their games.
ALTER TABLE players ADD COLUMN backend TEXT;
ALTER TABLE players ADD COLUMN external_id TEXT;
ALTER TABLE players ADD COLUMN short_name TEXT;
CREATE UNIQUE INDEX players_by_external_id ON players (backend, external_id)
    WHERE external_id IS NOT NULL;

-- The key that asked for a player's token. The token works only while that key exists.
ALTER TABLE tokens ADD COLUMN backend_key TEXT;
CREATE INDEX tokens_from_backends ON tokens (expires_at) WHERE backend_key IS NOT NULL;

-- A read model: the tournaments in which a back end's players have been entered.
CREATE TABLE backend_tournaments (
    backend TEXT NOT NULL,
    tournament TEXT NOT NULL,
    PRIMARY KEY (backend, tournament)
);

-- `metadata` is a JSON object of strings. Erasing `creator` deletes the row.
CREATE TABLE game_metadata (
    game_id TEXT PRIMARY KEY,
    creator TEXT NOT NULL,
    metadata TEXT NOT NULL
);
CREATE INDEX game_metadata_by_creator ON game_metadata (creator);
