"""What a list shows to whom. The database narrows a list, so these rules are SQL conditions.

In each, `{0}` stands for the caller's id, which is NULL for a visitor. A list may leave out what
its reader could open, such as a private game that they direct, but never shows more.
"""

from service.access.caller import Caller

# `|| ''` rules out the index by player, which would go through all the caller's games.
_GAMES = """(visibility = 'public' OR creator = {0}
    OR (SELECT count(*) FROM seats WHERE game_id = id AND player || '' = {0}) > 0)"""

_TOURNAMENTS = """(visibility = 'public' OR id IN (
    SELECT tournament FROM tournament_members WHERE player = {0}
    UNION SELECT tournament FROM tournament_directors WHERE player = {0}))"""

# A back end is a member only of the tournaments that it organises. The range of seats leaves none
# out: short of statistics, PostgreSQL would expect hundreds, and compile the query for 1.5 s.
_BACKENDS_GAMES = """(creator = {0}
    OR (SELECT count(*) FROM seats WHERE game_id = id AND seat BETWEEN 0 AND 99
        AND (SELECT backend FROM players WHERE players.id = seats.player) = {0}) > 0
    OR tournament IN (SELECT tournament FROM tournament_members WHERE player = {0}))"""

_BACKENDS_TOURNAMENTS = """(id IN (
    SELECT tournament FROM tournament_members WHERE player = {0}
    UNION SELECT tournament FROM backend_tournaments WHERE backend = {0}))"""

# It still names `{0}`, since the query is given that value.
_ALL = "(1 = 1 OR id = {0})"


def games(caller: Caller | None) -> str:
    """For a row of `games`. A back end gets only its own, and not other people's public ones."""
    if caller and caller.is_backend:
        return _ALL if caller.reads_all_games else _BACKENDS_GAMES
    return _GAMES


def tournaments(caller: Caller | None) -> str:
    """For a row of `tournaments`."""
    if caller and (caller.is_admin or caller.reads_all_games):
        return _ALL
    return _BACKENDS_TOURNAMENTS if caller and caller.is_backend else _TOURNAMENTS


def exports_private_games(caller: Caller | None, player: str) -> bool:
    return caller is not None and caller.id == player
