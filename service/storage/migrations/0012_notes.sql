-- Commentary on the event `at`. Erasing `author` deletes the rows.
CREATE TABLE notes (
    id TEXT PRIMARY KEY,
    game_id TEXT NOT NULL,
    at INTEGER NOT NULL,
    author TEXT NOT NULL,
    text TEXT NOT NULL,
    written_at BIGINT NOT NULL
);
CREATE INDEX notes_by_game ON notes (game_id, at, written_at, id);
CREATE INDEX notes_by_author ON notes (author);

CREATE TABLE commentators (
    tournament TEXT NOT NULL,
    player TEXT NOT NULL,
    PRIMARY KEY (tournament, player)
);
