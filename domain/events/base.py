"""What all events share."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from domain.actions import snake_case

type PerSeat = Annotated[tuple[int, ...], Meta(description="One entry for each seat.")]
type Salt = Annotated[
    str | None,
    Meta(description="Keeps the event's hash from giving its secret away. Hidden with the secret."),
]


class Fact(Struct, frozen=True, gc=False, tag=snake_case, omit_defaults=True):
    """An event's `data`.

    A field at its default is left out. So a secret field is absent once redacted, and a field
    added later, with a default, leaves the bytes of older events as they were.
    """


class Actor(Struct, frozen=True, gc=False, omit_defaults=True):
    """Who caused an event. A player and a director have an `id`."""

    type: Literal["player", "bot", "clock", "director", "game"]
    id: str | None = None


GAME = Actor("game")
BOT = Actor("bot")
CLOCK = Actor("clock")
