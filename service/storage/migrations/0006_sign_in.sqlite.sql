-- `password` is an Argon2id hash. `made_by` is the organiser who looks after the account, until its
-- owner takes it over. `join_key` is the digest of the Idempotency-Key that it was made with.
ALTER TABLE players ADD COLUMN password TEXT;
ALTER TABLE players ADD COLUMN bot INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN made_by TEXT;
ALTER TABLE players ADD COLUMN join_key BLOB;

-- `kind` is personal, device (from signing in) or app (from OAuth, with its `client` and `origin`).
ALTER TABLE tokens ADD COLUMN kind TEXT NOT NULL DEFAULT 'personal';
ALTER TABLE tokens ADD COLUMN expires_at BIGINT;
ALTER TABLE tokens ADD COLUMN last_used_at BIGINT;
ALTER TABLE tokens ADD COLUMN client TEXT;
ALTER TABLE tokens ADD COLUMN origin TEXT;

-- Random, so that a change is told from another that took its number after a restore.
ALTER TABLE account_changes ADD COLUMN mark TEXT;

CREATE TABLE sign_in_links (
    digest BLOB PRIMARY KEY,
    player TEXT NOT NULL,
    made_by TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX sign_in_links_by_player ON sign_in_links (player);

-- Tries of a password that have not succeeded. The name and the address are digests.
CREATE TABLE password_attempts (
    name_key BLOB NOT NULL,
    address BLOB NOT NULL,
    at BIGINT NOT NULL
);
CREATE INDEX password_attempts_by_name ON password_attempts (name_key);
CREATE INDEX password_attempts_by_address ON password_attempts (address);
CREATE INDEX password_attempts_by_time ON password_attempts (at);

-- OAuth's codes. `token_id` is the token that a code gave, which a second use revokes.
CREATE TABLE authorizations (
    digest BLOB PRIMARY KEY,
    player TEXT NOT NULL,
    client_id TEXT NOT NULL,
    redirect_uri TEXT NOT NULL,
    scopes TEXT NOT NULL,
    challenge TEXT NOT NULL,
    expires_at BIGINT NOT NULL,
    token_id TEXT
);
CREATE INDEX authorizations_by_player ON authorizations (player);
