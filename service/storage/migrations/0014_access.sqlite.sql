-- `lineage` lists the tokens through which a row was made, oldest first and separated by spaces.
-- A token's own ends with its id. It begins with `maker` if it stems from the token that an
-- organiser was given for an account that they made.
ALTER TABLE tokens ADD COLUMN lineage TEXT NOT NULL DEFAULT '';
ALTER TABLE sign_in_links ADD COLUMN lineage TEXT NOT NULL DEFAULT '';
ALTER TABLE authorizations ADD COLUMN lineage TEXT NOT NULL DEFAULT '';
ALTER TABLE webhooks ADD COLUMN lineage TEXT NOT NULL DEFAULT '';

-- `made_by` now stays when the owner takes an account over. `password_set_with` is the token with
-- which they last set a password.
ALTER TABLE players ADD COLUMN taken_over INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN password_set_with TEXT;
UPDATE players SET taken_over = 1 WHERE made_by = id;
CREATE INDEX players_by_maker ON players (made_by) WHERE made_by IS NOT NULL;

-- Nothing says which token made which, so on an account that an organiser made, all but the devices
-- count as the maker's. They go if the account has a role, or has been signed in to since.
UPDATE tokens SET lineage = CASE
    WHEN kind <> 'device' AND player IN (SELECT id FROM players WHERE made_by IS NOT NULL)
    THEN 'maker ' || id ELSE id END;
UPDATE webhooks SET lineage = COALESCE((SELECT lineage FROM tokens WHERE id = token_id), '');
DELETE FROM tokens WHERE lineage LIKE 'maker %' AND (
    player IN (SELECT id FROM players WHERE taken_over = 1)
    OR EXISTS (SELECT 1 FROM tokens AS device WHERE device.player = tokens.player
               AND device.kind = 'device' AND device.created_at >= tokens.created_at));

-- A link is kept after its use, so that the owner can see it. `token_id` is the session it gave.
ALTER TABLE sign_in_links ADD COLUMN created_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE sign_in_links ADD COLUMN used_at BIGINT;
ALTER TABLE sign_in_links ADD COLUMN token_id TEXT;
UPDATE sign_in_links
SET created_at = expires_at - CASE WHEN made_by = player THEN 900000 ELSE 604800000 END;
CREATE INDEX sign_in_links_by_maker ON sign_in_links (made_by);

-- Imports were public unless their owner said otherwise, so nobody has asked to share their names.
ALTER TABLE imports ADD COLUMN shares_names INTEGER NOT NULL DEFAULT 0;

-- A read model: whom each official has entered in a tournament.
CREATE TABLE entered_players (
    official TEXT NOT NULL,
    player TEXT NOT NULL,
    PRIMARY KEY (official, player)
);
WITH by_officials AS (
    SELECT json_extract(event, '$.by.id') AS official, json_extract(event, '$.data') AS data,
           json_extract(event, '$.data.type') AS kind
    FROM (SELECT CAST(body AS TEXT) AS event FROM tournament_events)
    WHERE json_extract(event, '$.by.type') = 'director'
)
INSERT INTO entered_players
SELECT official, json_extract(data, '$.player') FROM by_officials WHERE kind = 'player_entered'
UNION SELECT official, json_extract(data, '$.substitute') FROM by_officials
    WHERE kind = 'player_substituted'
UNION SELECT official, value FROM by_officials, json_each(data, '$.players')
    WHERE kind = 'entered_late';
