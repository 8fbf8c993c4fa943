"""The reference's examples, from a real game, so that they cannot go out of date."""

from domain.events import Event
from domain.events.base import Actor
from domain.events.game import Seat
from domain.game.aggregate import decide, fold
from domain.game.chain import GENESIS, seal
from domain.game.commands import Act, CreateGame
from domain.rules.turn import legal
from domain.view.game_view import view
from domain.view.redaction import seated
from service.features.games.views import seen_by

GAME = "x3jvq7m2kd5tcw4a"
PLAYER = "p6hzr2ne4ubk7yfd"
RIVAL = "w5cgt3la6oxm2vsq"
NAMES = {PLAYER: "Layla", RIVAL: "Omar"}

_NOON = 1_780_315_200_000
_BY = Actor("player", PLAYER)


def _accepted(decision: object) -> list[Event]:
    assert isinstance(decision, list), decision
    return decision


_dealt = _accepted(
    decide(
        None,
        CreateGame(
            _NOON,
            _BY,
            id=GAME,
            ruleset="trumps",
            secret="07" * 32,
            options={"hands": 1, "first_dealer": 3},
            seats=(Seat(PLAYER), Seat(RIVAL), Seat(bot="club"), Seat(bot="club")),
        ),
    )
)
_before = fold(_dealt)
ACTION = legal(_before, 0)[0]
_acted = _accepted(decide(_before, Act(_NOON + 4200, _BY, ACTION)))
_sealed = seal(GENESIS, _dealt + _acted)

EVENTS = seen_by(seated(0), _sealed)
NEW_EVENTS = EVENTS[len(_dealt) :]
VIEW = view(_before, seated(0), 0, head=_sealed[len(_dealt) - 1].hash, names=NAMES)
VIEW_AFTER = view(fold(_acted, _before), seated(0), 0, head=_sealed[-1].hash, names=NAMES)
