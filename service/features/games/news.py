"""Who is told what about a game: by /v1/me/stream as it stands, and by webhooks as it changes."""

from collections.abc import Iterator, Sequence
from typing import Literal

from domain.events import Event
from domain.events.director import DisputeOpened, RulingMade
from domain.events.game import GameEnded
from domain.rules.turn import to_act
from domain.state.game import Game
from domain.time import millis
from service.eventlog.rows import NewsRow

NoticeType = Literal["seat_reserved", "game_started", "your_turn", "game_ended"]

_FOR_THE_TABLE: dict[type, str] = {
    GameEnded: "game_ended",
    DisputeOpened: "dispute_opened",
    RulingMade: "ruling_made",
}


def notices_for(game: Game, player: str) -> Iterator[tuple[NoticeType, object]]:
    """What the player should know by now, each with what tells it from others of its type."""
    if player in _reserved_for(game):
        yield "seat_reserved", None
    if player in _started_for(game) and (game.deal or not game.ended):
        yield "game_started", None
    if (seat := _seats_to_act(game).get(player)) is not None:
        yield "your_turn", (game.decision, seat)
    if game.ended and player in _concerned(game):
        yield "game_ended", None


def news_of(old: Game | None, game: Game, events: Sequence[Event]) -> tuple[NewsRow, ...]:
    """For the webhooks of the game's players and of its tournament."""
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
        yield "seat_reserved", game.seq, _reserved_for(game) - _reserved_for(old)
        yield "game_started", game.seq, _started_for(game) - _started_for(old)
    told = _seats_to_act(old) if old and old.decision == game.decision else ()
    yield "your_turn", game.seq, _seats_to_act(game).keys() - told
    for event in events:
        if kind := _FOR_THE_TABLE.get(type(event.data)):
            yield kind, event.seq, _concerned(game)


def _reserved_for(game: Game | None) -> set[str | None]:
    return {seat.reserved for seat in game.seats} if game and not game.ended else set()


def _started_for(game: Game | None) -> set[str | None]:
    if game is None or not (game.deal or game.status in ("playing", "finished")):
        return set()
    return {game.created.tournament, *(seat.player for seat in game.seats)}


def _seats_to_act(game: Game) -> dict[str | None, int]:
    """Of a player's several seats, the first."""
    return {game.seats[seat].player: seat for seat in to_act(game)[::-1]}


def _concerned(game: Game) -> set[str | None]:
    seated = (seat.player or seat.reserved for seat in game.seats)
    return {game.created.tournament, *seated, *(player for _, player in game.leavers)}
