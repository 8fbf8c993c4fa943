-- `lineage` lists the tokens through which a row was made, as service/features/accounts/lineage.py says.
ALTER TABLE tokens ADD COLUMN lineage TEXT NOT NULL DEFAULT '';
ALTER TABLE sign_in_links ADD COLUMN lineage TEXT NOT NULL DEFAULT '';
ALTER TABLE authorizations ADD COLUMN lineage TEXT NOT NULL DEFAULT '';
ALTER TABLE webhooks ADD COLUMN lineage TEXT NOT NULL DEFAULT '';

-- `made_by` now stays when the owner takes an account over. `password_set_with` is the token with
-- which a password was last set, and `renamed_at` is when the player last changed their own name.
ALTER TABLE players ADD COLUMN taken_over INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN password_set_with TEXT;
ALTER TABLE players ADD COLUMN password_is_makers INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN renamed_at BIGINT;
CREATE INDEX players_by_maker ON players (made_by) WHERE made_by IS NOT NULL;

-- Until now, an owner's password cleared `made_by`, and a role set it to the account's own id.
UPDATE players SET taken_over = 1, password = NULL WHERE made_by = id;
UPDATE players SET password_is_makers = 1 WHERE made_by IS NOT NULL AND password IS NOT NULL;

-- Nothing says which token made which. So on an account that an organiser made, a token counts as
-- theirs, unless the operator gave it, or it is a bot's or an app's from after a sign-in.
UPDATE tokens SET lineage = CASE
    WHEN player NOT IN (SELECT id FROM players WHERE made_by IS NOT NULL) THEN id
    WHEN kind = 'device' THEN 'lent:' || id || ' ' || id
    WHEN label = 'from the operator' OR (scopes IN ('read', 'read play') AND EXISTS (
        SELECT 1 FROM tokens AS device WHERE device.player = tokens.player
        AND device.kind = 'device' AND device.created_at < tokens.created_at)) THEN id
    ELSE 'maker ' || id END;
UPDATE webhooks SET lineage = COALESCE(
    (SELECT lineage FROM tokens WHERE id = token_id),
    (SELECT MIN(lineage) FROM tokens WHERE player = webhooks.player AND lineage LIKE 'maker %'
     AND NOT EXISTS (SELECT 1 FROM tokens AS device WHERE device.player = webhooks.player
                     AND device.kind = 'device' AND device.created_at < webhooks.created_at)),
    '');

-- The maker's access ends where a role or a sign-in would have ended it.
DELETE FROM webhooks WHERE lineage LIKE 'maker %' AND player IN (
    SELECT id FROM players WHERE taken_over = 1 UNION SELECT player FROM tokens WHERE kind = 'device');
DELETE FROM tokens WHERE lineage LIKE 'maker %' AND player IN (
    SELECT id FROM players WHERE taken_over = 1 UNION SELECT player FROM tokens WHERE kind = 'device');

-- A link is kept after its use, so that the owner can see it. `token_id` is the session it gave.
ALTER TABLE sign_in_links ADD COLUMN created_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE sign_in_links ADD COLUMN used_at BIGINT;
ALTER TABLE sign_in_links ADD COLUMN token_id TEXT;
UPDATE sign_in_links
SET created_at = expires_at - CASE WHEN made_by = player THEN 900000 ELSE 604800000 END;
CREATE INDEX sign_in_links_by_maker ON sign_in_links (made_by);

-- Imports were public unless their owner said otherwise, so nobody has asked to share their names.
ALTER TABLE imports ADD COLUMN shares_names INTEGER NOT NULL DEFAULT 0;

-- A read model: whom each official has entered in a tournament, and when they last did.
CREATE TABLE entered_players (
    official TEXT NOT NULL,
    player TEXT NOT NULL,
    entered_at BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (official, player)
);
WITH by_officials AS (
    SELECT json_extract(event, '$.by.id') AS official, json_extract(event, '$.data') AS data,
           json_extract(event, '$.data.type') AS kind
    FROM (SELECT CAST(body AS TEXT) AS event FROM tournament_events)
    WHERE json_extract(event, '$.by.type') = 'director'
)
INSERT INTO entered_players (official, player)
SELECT official, json_extract(data, '$.player') FROM by_officials WHERE kind = 'player_entered'
UNION SELECT official, json_extract(data, '$.substitute') FROM by_officials
    WHERE kind = 'player_substituted'
UNION SELECT official, value FROM by_officials, json_each(data, '$.players')
    WHERE kind = 'entered_late';
