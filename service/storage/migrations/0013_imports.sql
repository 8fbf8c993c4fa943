-- What a file said besides its cards, and the report on it. Erasing the import or its `owner`
-- deletes the rows. `warnings` and `report` are JSON.
CREATE TABLE imports (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    filename TEXT,
    visibility TEXT NOT NULL,
    warnings TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    event TEXT,
    boards INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX imports_by_owner ON imports (owner, created_at, id);

CREATE TABLE imported_boards (
    import_id TEXT NOT NULL,
    place INTEGER NOT NULL,
    game_id TEXT,
    report TEXT NOT NULL,
    PRIMARY KEY (import_id, place)
);
CREATE INDEX imported_boards_by_game ON imported_boards (game_id);
