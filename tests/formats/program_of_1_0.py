"""Written against 1.0.0, and never changed. The text file beside it is what it printed there."""

import domain.shuffle
from domain.chain import GENESIS, seal
from domain.commands import Act, CreateGame
from domain.redaction import seated
from domain.results import official_result
from domain.turn import to_act
from projections.checkpoint import Signer
from projections.record import encode_record, read_record
from projections.verify import verify
from service.games.house import Patience, next_due

from domain import bots
from domain.cards import DECK
from domain.events.base import BOT, GAME
from domain.events.game import Seat
from domain.game import decide, drafted, fold
from domain.rulesets import RULESETS
from domain.state import Game
from domain.view import view
from service.http import Problem

SECRET = "07" * 32

seats = (Seat(bot="club"),) * 4
log = decide(None, CreateGame(0, GAME, id="g", ruleset="trumps", secret=SECRET, seats=seats))
game = fold(log)
print(isinstance(game, Game), len(DECK), RULESETS["trumps"].name, next_due(game, Patience(1, 2)))
while not game.ended:
    seat = to_act(game)[0]
    draft = drafted(game, Act(0, BOT, bots.choose("club", view(game, seated(seat), seat), 0), seat))
    game, log = draft.game, log + draft.events

sealed = seal(GENESIS, log)
record = encode_record(sealed, Signer(bytes(32)).sign("g", game.seq, sealed[-1].hash))
print(official_result(game), sealed[-1].hash.hex(), domain.shuffle.commitment(SECRET))
print(verify(read_record(record)).fault, Problem("not_found", "No.").code)
