-- An erased player keeps only their id. `name_key` is the SHA-256 of the name as it is compared.
CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT,
    name_key BLOB UNIQUE,
    role TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    erased_at BIGINT
);

-- `digest` is the SHA-256 of the secret. `scopes` are separated by spaces.
CREATE TABLE tokens (
    id TEXT PRIMARY KEY,
    digest BLOB NOT NULL UNIQUE,
    player TEXT NOT NULL REFERENCES players (id),
    label TEXT NOT NULL,
    scopes TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX tokens_by_player ON tokens (player);

CREATE TABLE tickets (
    digest BLOB PRIMARY KEY,
    token_digest BLOB NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX tickets_by_expiry ON tickets (expires_at);

-- Without gaps. Each row tells the nodes to forget what they have cached about a player.
CREATE TABLE account_changes (
    number BIGINT PRIMARY KEY,
    player TEXT NOT NULL
);

-- For POSTs outside a game's log. `reply` is null until the request has succeeded, and `status`
-- is null when it was the operation's usual one.
CREATE TABLE idempotency_keys (
    player TEXT NOT NULL,
    key_digest BLOB NOT NULL,
    request_digest BLOB NOT NULL,
    id_seed BLOB NOT NULL,
    claimed_until BIGINT NOT NULL,
    status INTEGER,
    reply BLOB,
    PRIMARY KEY (player, key_digest)
);
CREATE INDEX idempotency_keys_by_age ON idempotency_keys (claimed_until);
