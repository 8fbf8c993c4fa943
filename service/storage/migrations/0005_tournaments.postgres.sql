-- What lives beside a tournament's log: its name, and the secret that the log commits to.
-- `seq`, `status` and `due_at` (when it next needs attention) follow from the log.
CREATE TABLE tournaments (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    secret BYTEA NOT NULL,
    ruleset TEXT NOT NULL,
    format TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    seq INTEGER NOT NULL,
    status TEXT NOT NULL,
    due_at BIGINT
);
CREATE INDEX tournaments_by_age ON tournaments (created_at, id);
CREATE INDEX tournaments_by_due ON tournaments (due_at) WHERE due_at IS NOT NULL;

-- The truth. `body` is the hashed bytes. `request` is on the last event of a request that may be
-- sent again.
CREATE TABLE tournament_events (
    tournament TEXT NOT NULL,
    seq INTEGER NOT NULL,
    body BYTEA NOT NULL,
    hash BYTEA NOT NULL,
    request TEXT,
    PRIMARY KEY (tournament, seq)
);
CREATE INDEX tournament_events_by_request ON tournament_events (tournament, request)
    WHERE request IS NOT NULL;
CREATE TRIGGER tournament_events_are_append_only
    BEFORE UPDATE OR DELETE OR TRUNCATE ON tournament_events
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- A round's uploaded deals, of which the log holds only a seal.
CREATE TABLE tournament_deals (
    tournament TEXT NOT NULL,
    round INTEGER NOT NULL,
    deals BYTEA NOT NULL,
    PRIMARY KEY (tournament, round)
);

-- A read model. The standings take in the game's log up to `scored_seq`, which is 0 until it ends.
CREATE TABLE tournament_tables (
    game_id TEXT PRIMARY KEY,
    tournament TEXT NOT NULL,
    round INTEGER NOT NULL,
    number INTEGER NOT NULL,
    scored_seq INTEGER NOT NULL
);
CREATE INDEX tournament_tables_by_tournament ON tournament_tables (tournament);
CREATE INDEX tournament_tables_unscored ON tournament_tables (tournament) WHERE scored_seq = 0;

-- A read model, for a director's queue of disputes.
CREATE TABLE tournament_directors (
    tournament TEXT NOT NULL,
    player TEXT NOT NULL,
    PRIMARY KEY (tournament, player)
);
CREATE INDEX tournament_directors_by_player ON tournament_directors (player);
