-- Each node looks for newly erased players every second, to take them out of their games.
CREATE INDEX players_by_erasure ON players (erased_at, id) WHERE erased_at IS NOT NULL;
