ALTER TABLE tournaments ADD COLUMN visibility TEXT NOT NULL DEFAULT 'public';

-- A read model: a tournament's organiser, and whoever has been entered or asked to be a partner.
CREATE TABLE tournament_members (
    player TEXT NOT NULL,
    tournament TEXT NOT NULL,
    PRIMARY KEY (player, tournament)
);
INSERT INTO tournament_members
SELECT player, tournament FROM (
    SELECT json_extract(CAST(body AS TEXT), '$.data.organizer') AS player, tournament
    FROM tournament_events WHERE seq = 1
    UNION SELECT json_extract(CAST(body AS TEXT), '$.data.player'), tournament FROM tournament_events
    UNION SELECT json_extract(CAST(body AS TEXT), '$.data.partner'), tournament FROM tournament_events
    UNION SELECT json_extract(CAST(body AS TEXT), '$.data.substitute'), tournament FROM tournament_events
) AS named WHERE player IS NOT NULL;

-- `points` is a JSON list: those for first place, second, and so on.
CREATE TABLE seasons (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    organizer TEXT NOT NULL,
    points TEXT NOT NULL,
    best_of INTEGER,
    created_at BIGINT NOT NULL
);
CREATE INDEX seasons_by_age ON seasons (created_at, id);

CREATE TABLE season_tournaments (
    season TEXT NOT NULL,
    tournament TEXT NOT NULL,
    PRIMARY KEY (season, tournament)
);
