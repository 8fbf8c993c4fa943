-- The keys that sign checkpoints. The one in use is the last; a retired one loses its private half.
CREATE TABLE signing_keys (
    number INTEGER PRIMARY KEY,
    public_key TEXT NOT NULL,
    private_key BYTEA,
    created_at BIGINT NOT NULL,
    retired_at BIGINT
);

-- A dispute's statement or a ruling's reason. The event at `seq` holds the SHA-256 of `salt` and
-- `text`. `deal` is the one during which it was written. Erasing its author deletes the row.
CREATE TABLE statements (
    game_id TEXT NOT NULL,
    seq INTEGER NOT NULL,
    author TEXT NOT NULL,
    deal INTEGER NOT NULL,
    salt BYTEA NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (game_id, seq)
);
CREATE INDEX statements_by_author ON statements (author);

-- A read model of the open disputes, with a row for each queue that one is in. `queue` is the id
-- of a director or of a tournament, or '*' for the admins'.
CREATE TABLE dispute_queue (
    game_id TEXT NOT NULL,
    seq INTEGER NOT NULL,
    queue TEXT NOT NULL,
    opened_at BIGINT NOT NULL,
    PRIMARY KEY (game_id, seq, queue)
);
CREATE INDEX dispute_queue_by_age ON dispute_queue (queue, opened_at, game_id, seq);
