"""What a change to a game means for the webhooks of its players and its tournament."""

from collections.abc import Iterator, Sequence

from domain.events import Event
from domain.events.director import DisputeOpened, RulingMade
from domain.events.game import GameEnded
from domain.rules.turn import to_act
from domain.state.game import Game
from domain.time import millis
from service.eventlog.news import NewsRow

_FOR_THE_TABLE: dict[type, str] = {
    GameEnded: "game_ended",
    DisputeOpened: "dispute_opened",
    RulingMade: "ruling_made",
}


def news_of(old: Game | None, game: Game, events: Sequence[Event]) -> tuple[NewsRow, ...]:
    if old is None and game.created.imported:  # it was over before it was stored
        return ()
    tournament, at = game.created.tournament or "", millis(game.at)
    return tuple(
        NewsRow(audience, kind, game.id, tournament, seq, at)
        for kind, seq, audiences in _news(old, game, events)
        for audience in audiences
        if audience
    )


def _news(
    old: Game | None, game: Game, events: Sequence[Event]
) -> Iterator[tuple[str, int, set[str | None]]]:
    if old is None or old.seats != game.seats or old.status != game.status:
        if not game.ended:
            yield "seat_reserved", game.seq, _expected(game) - _expected(old)
        yield "game_started", game.seq, _in_play(game) - _in_play(old)
    told = _to_act(old) if old and old.decision == game.decision else set()
    yield "your_turn", game.seq, _to_act(game) - told
    for event in events:
        if kind := _FOR_THE_TABLE.get(type(event.data)):
            concerned = {seat.player or seat.reserved for seat in game.seats}
            concerned |= {player for _, player in game.leavers}
            yield kind, event.seq, concerned | {game.created.tournament}


def _expected(game: Game | None) -> set[str | None]:
    return {seat.reserved for seat in game.seats if not seat.filled} if game else set()


def _in_play(game: Game | None) -> set[str | None]:
    if game is None or game.status not in ("playing", "finished"):
        return set()
    return {game.created.tournament, *(seat.player for seat in game.seats)}


def _to_act(game: Game) -> set[str | None]:
    return {game.seats[seat].player for seat in to_act(game)}
