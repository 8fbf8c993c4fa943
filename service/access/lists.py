"""What a list shows to whom. The database narrows a list, so these rules are SQL conditions.

In each, `{0}` stands for the caller's id, which is NULL for a visitor. A list may leave out what
its reader could open, such as a private game that they direct, but never shows more.
"""

from service.access.caller import Caller

# `|| ''` rules out the index by player, which would go through all the caller's games.
GAMES = """(visibility = 'public' OR creator = {0}
    OR (SELECT count(*) FROM seats WHERE game_id = id AND player || '' = {0}) > 0)"""

_TOURNAMENTS = """(visibility = 'public' OR id IN (
    SELECT tournament FROM tournament_members WHERE player = {0}
    UNION SELECT tournament FROM tournament_directors WHERE player = {0}))"""


def tournaments(caller: Caller | None) -> str:
    """An admin sees all. Their condition still names `{0}`, since the query is given that value."""
    return f"(1 = 1 OR {_TOURNAMENTS})" if caller and caller.is_admin else _TOURNAMENTS


def exports_private_games(caller: Caller | None, player: str) -> bool:
    return caller is not None and caller.id == player
