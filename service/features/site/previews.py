"""What a link shows in a chat or a post. Whoever fetches it is a visitor, and sees no more."""

from html import escape
from typing import NamedTuple
from urllib.parse import urlencode

from domain.rulesets import RULESETS
from service.access import lists
from service.features.accounts.accounts import Accounts
from service.features.imports.reports import Reports
from service.features.replays.pictures import HEIGHT, WIDTH
from service.http import Call

EMBLEM = "/preview.png"


class Preview(NamedTuple):
    title: str = "Triomphe"
    description: str = "Play, replay and audit trick-taking card games."
    picture: str = EMBLEM

    def tags(self, origin: str) -> str:
        graph = {
            "type": "website",
            "site_name": "Triomphe",
            "title": self.title,
            "description": self.description,
            "image": origin + self.picture,
            "image:width": str(WIDTH),
            "image:height": str(HEIGHT),
        }
        return "\n  ".join(
            [
                f"<title>{escape(self.title)}</title>",
                f'<meta name="description" content="{escape(self.description)}">',
                '<meta name="twitter:card" content="summary_large_image">',
                *(f'<meta property="og:{k}" content="{escape(v)}">' for k, v in graph.items()),
            ]
        )


async def of_game(call: Call, game_id: str, at: str, seat: str) -> Preview | None:
    """It tells no result, which a link may be meant to hide."""
    rows = await call.node.db.fetch(
        f"""SELECT ruleset, released, imported, tournament, player FROM games JOIN seats
           ON game_id = id WHERE id = $1 AND {lists.games(None).format("NULL")} ORDER BY seat""",
        game_id,
    )
    if not rows:
        return None
    key, released, imported, tournament, _ = rows[0]
    ruleset = RULESETS[key]
    title, names = ruleset.name, []
    if not imported:
        known = await call.use(Accounts).names([row["player"] for row in rows if row["player"]])
        names = [known[row["player"]] for row in rows if row["player"] in known]
    elif board := await call.use(Reports).board_of(game_id, None):
        title = ", ".join(
            filter(None, (board.event or None, board.board and f"Board {board.board}"))
        )
        names = [name for name in board.names or () if name]
    event = await of_tournament(call, tournament) if tournament else None
    title = f"{event.title}: {title}" if event else title or ruleset.name
    description = f"{', '.join(dict.fromkeys(names))}. " * bool(names) + ruleset.summary
    if tournament and not released:
        return Preview(title, description)
    query = {"format": "png"} | ({"at": at} if _is_number(at) and int(at) else {})
    if released and seat != "own":
        is_seat = _is_number(seat) and int(seat) < len(rows)
        query |= {"seat": seat} if is_seat else {"all_hands": "true"}
    return Preview(title, description, f"/v1/games/{game_id}/picture?{urlencode(query)}")


async def of_tournament(call: Call, tournament_id: str) -> Preview | None:
    is_listed = lists.tournaments(None).format("NULL")
    sql = f"SELECT name, ruleset, format FROM tournaments WHERE id = $1 AND {is_listed}"
    if (row := await call.node.db.fetch_one(sql, tournament_id)) is None:
        return None
    name, ruleset, form = row
    kind = f"A {form.replace('_', ' ')} tournament of {RULESETS[ruleset].name}"
    return Preview(name, f"{kind}, with its standings and its replays.")


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 10
