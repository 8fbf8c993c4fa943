-- `events` and `scopes` are separated by spaces. A hook that a bot or an app made has its
-- `token_id`, and goes with that token. `secret` signs, so it cannot be kept as a digest.
CREATE TABLE webhooks (
    id TEXT PRIMARY KEY,
    player TEXT NOT NULL REFERENCES players (id),
    token_id TEXT REFERENCES tokens (id) ON DELETE CASCADE,
    scopes TEXT NOT NULL,
    url TEXT NOT NULL,
    secret TEXT NOT NULL,
    events TEXT NOT NULL,
    tournament TEXT,
    created_at BIGINT NOT NULL,
    failing_since BIGINT,
    disabled_at BIGINT
);
CREATE INDEX webhooks_by_player ON webhooks (player);
CREATE INDEX webhooks_by_token ON webhooks (token_id);

-- What each hook that is switched on listens for. `audience` is a player or a tournament, and
-- `tournament` is empty where any game will do.
CREATE TABLE subscriptions (
    audience TEXT NOT NULL,
    type TEXT NOT NULL,
    webhook TEXT NOT NULL REFERENCES webhooks (id) ON DELETE CASCADE,
    tournament TEXT NOT NULL,
    PRIMARY KEY (audience, type, webhook)
);
CREATE INDEX subscriptions_by_webhook ON subscriptions (webhook);

-- Written with an append, and kept until it is delivered or given up. It has no foreign key, since
-- deleting a hook must not fail a move.
CREATE TABLE deliveries (
    id TEXT PRIMARY KEY,
    webhook TEXT NOT NULL,
    type TEXT NOT NULL,
    game_id TEXT NOT NULL,
    tournament TEXT NOT NULL,
    seq INTEGER NOT NULL,
    at BIGINT NOT NULL,
    due_at BIGINT NOT NULL DEFAULT 0,
    tries INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX deliveries_by_time ON deliveries (due_at);
CREATE INDEX deliveries_by_webhook ON deliveries (webhook);

-- The latest tries of each hook, as the API's JSON.
CREATE TABLE delivery_attempts (
    webhook TEXT NOT NULL REFERENCES webhooks (id) ON DELETE CASCADE,
    number BIGINT NOT NULL,
    attempt TEXT NOT NULL,
    PRIMARY KEY (webhook, number)
);
