"""A game to play in a test, with no service around it."""

from msgspec import convert, to_builtins

from domain.actions import Action, PlayCard
from domain.cards.deck import BIT, DECK, cards_of, mask_of
from domain.events.base import Actor
from domain.events.game import Seat, SetDeal
from domain.game.aggregate import decide, fold
from domain.game.commands import Act, CreateGame
from domain.refusal import Refusal
from domain.rules.turn import legal, may, to_act
from domain.rulesets import RULESETS
from domain.view.game_view import view
from domain.view.redaction import SPECTATOR, seated

SECRET = "5e" * 32
DIRECTOR = Actor("director", "director")


def player(seat):
    return Actor("player", f"p{seat}")


def listed(text):
    """`QS 32D` is the queen of spades, and the three and the two of diamonds."""
    return [rank + word[-1] for word in text.split() for rank in word[:-1]]


def cards(text):
    """In the deck's order."""
    return cards_of(mask_of(listed(text)))


def kinds(actions):
    return list(dict.fromkeys(offered["type"] for offered in actions))


def action(kind, **fields):
    return convert({"type": kind, **fields}, Action)


def creation(ruleset, options=None, **settings):
    """The command for a game in which player `pN` already sits at seat N."""
    options = options or {}
    players = options.get("players") or RULESETS[ruleset].defaults["players"]
    usual = {"secret": SECRET, "seats": tuple(Seat(player(n).id) for n in range(players))}
    return CreateGame(0, player(0), id="game", ruleset=ruleset, options=options, **usual | settings)


class Table:
    def __init__(self, command):
        self.game, self.log, self.now = None, [], 0
        self.must(command)

    def attempt(self, command):
        """The new events, which are then part of the game; or the refusal."""
        outcome = decide(self.game, command)
        if not isinstance(outcome, Refusal):
            self.game = fold(outcome, self.game)
            self.log += outcome
        return outcome

    def must(self, command):
        outcome = self.attempt(command)
        assert not isinstance(outcome, Refusal), outcome
        return outcome

    def command(self, seat, chosen, decision=None):
        return Act(self.now, Actor("player", self.game.seats[seat].player), chosen, seat, decision)

    def act(self, seat, kind, /, **fields):
        return self.must(self.command(seat, action(kind, **fields)))

    def say(self, kind, /, **fields):
        """The first seat to act does this."""
        return self.act(self.turn, kind, **fields)

    def says(self, text):
        """Each word is the action of the seat whose turn it then is, and names no cards."""
        for kind in text.split():
            self.say(kind, **({"cards": []} if kind in ("stay", "double") else {}))
        return self

    def claim(self, seat, tricks):
        """A claim that every opponent accepts."""
        self.act(seat, "claim", tricks=tricks)
        return self.says("accept_claim " * len(to_act(self.game)))

    def refusal(self, seat, kind, /, **fields):
        outcome = decide(self.game, self.command(seat, action(kind, **fields)))
        assert isinstance(outcome, Refusal), outcome
        return outcome

    def play(self, text):
        """Each card is played by the seat whose turn it then is."""
        for card in text.split():
            self.say("play", card=card)
        return self

    def play_as_listed(self, tricks=99):
        """Each seat plays its cards in the order in which its hand was set."""
        dealt = self.game.deal.dealt
        for _ in range(tricks * len(self.game.deal.still_in)):
            if self.game.deal.dealt is not dealt or self.phase != "play":
                break
            held = self.game.deal.hands[self.turn]
            self.play(next(card for card in dealt.hands[self.turn] if BIT[card] & held))
        return self

    def play_on(self, until):
        """Every seat takes its first legal action."""
        while not self.game.ended and not until(self.game):
            self.must(self.command(self.turn, legal(self.game, self.turn)[0]))
        return self

    def finish_deal(self):
        scored = len(self.game.sheet)
        return self.play_on(lambda game: len(game.sheet) > scored)

    @property
    def turn(self):
        return to_act(self.game)[0]

    @property
    def to_act(self):
        return list(to_act(self.game))

    @property
    def phase(self):
        return self.game.deal.phase

    @property
    def scores(self):
        return list(self.game.scores)

    @property
    def places(self):
        """None while the game goes on."""
        return self.game.ended and list(self.game.ended.places)

    @property
    def points(self):
        """Of the last deal scored."""
        return list(self.game.sheet[-1].points)

    def legal(self, seat=None):
        return to_builtins(legal(self.game, self.turn if seat is None else seat))

    def may(self, seat):
        return to_builtins(may(self.game, seat))

    def legal_cards(self):
        offered = legal(self.game, self.turn)
        return cards_of(mask_of(a.card for a in offered if isinstance(a, PlayCard)))

    def view(self, seat=None):
        return view(self.game, SPECTATOR if seat is None else seated(seat), seat)

    def facts(self, kind):
        return [event.data for event in self.log if isinstance(event.data, kind)]


def rules_of(ruleset, options=None):
    return RULESETS[ruleset].rules_for(RULESETS[ruleset].settle(options or {}))


def set_deal(ruleset, options, hands, *, stock="", dealer=None, trump=None):
    """Short hands are filled up with the pack's other cards, in the deck's order.

    The last seat deals unless another is named, so seat 0 is eldest.
    """
    rules = rules_of(ruleset, options)
    named = [listed(hand) for hand in hands] + [[] for _ in rules.sides[len(hands) :]]
    taken = mask_of([*(card for hand in named for card in hand), *listed(stock)])
    spare = iter(card for card in DECK if BIT[card] & rules.pack & ~taken)
    full = [[next(spare) for _ in range(rules.hand_size - len(hand))] + hand for hand in named]
    dealer = len(named) - 1 if dealer is None else dealer
    return SetDeal(tuple(map(tuple, full)), dealer, tuple(listed(stock)), trump)


def given(ruleset, *hands, options=None, deals=1, **deal):
    """A table whose first `deals` have these hands: `given("triomphe", "KH 7S", stock="2S")`."""
    first = set_deal(ruleset, options or {}, hands, **deal)
    return Table(creation(ruleset, options, deals=(first,) * deals))
