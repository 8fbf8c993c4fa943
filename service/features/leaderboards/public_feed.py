"""The results feed as anyone may read it."""

from msgspec import UNSET, Struct, UnsetType

from domain.state.results import Result
from domain.time import stamp
from service.features.leaderboards.feed import Entry


class FeedEntry(Struct):
    """A finished game, or a correction of one. A private game's entry has only its `position`.

    `corrects` is the position of the game's first entry, or null in that entry. `result` is the
    official one at event `seq`, and null when the game is void. `players` and `sides` go by seat,
    with null for a house bot.
    """

    position: int
    game: str | UnsetType = UNSET
    seq: int | UnsetType = UNSET
    corrects: int | UnsetType | None = UNSET
    ruleset: str | UnsetType = UNSET
    rated: bool | UnsetType = UNSET
    tournament: str | UnsetType | None = UNSET
    ended_at: str | UnsetType = UNSET
    players: tuple[str | None, ...] | UnsetType = UNSET
    sides: tuple[int, ...] | UnsetType = UNSET
    result: Result | UnsetType | None = UNSET


def publish(entry: Entry) -> FeedEntry:
    position, corrects, outcome = entry
    if not outcome.public:
        return FeedEntry(position)
    return FeedEntry(
        position=position,
        game=outcome.game,
        seq=outcome.seq,
        corrects=corrects,
        ruleset=outcome.ruleset,
        rated=outcome.rated,
        tournament=outcome.tournament,
        ended_at=stamp(outcome.ended_at),
        players=outcome.players,
        sides=outcome.sides,
        result=outcome.result,
    )
