"""What a view asks, and why a deal scored as it did, in a reader's language."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Annotated, Any, Protocol

from msgspec import Meta, Struct, field

from domain.actions import Abort, Action, ComeBack
from domain.cards.deck import Card, cards_of
from domain.language.words import Words, say
from domain.rules import slip_forms
from domain.rules.lines import Line, lines_of
from domain.rules.rules import Choice, rules_of
from domain.rules.ruleset import Ruleset
from domain.rules.turn import legal, on_offer, to_act
from domain.state.game import Game, ScoreLine
from domain.state.results import GameEnding, official
from domain.view.ending import ending_words

_CALL_OFF = Choice(say("Call the game off"), say("It ends with no result."))
_COME_BACK = Choice(say("I am back"), say("You take your own turns again."))
_OFFENCES = {
    "revoke": say("Penalty for a revoke"),
    "misdeal": say("Penalty for a misdeal"),
    "out_of_turn": say("Penalty for a lead out of turn"),
}


class Translations(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, one: str, many: str, n: int, /) -> str: ...


class ExplainedChoice(Struct, gc=False):
    action: Action
    label: str
    help: Annotated[str, Meta(description="What follows from it.")]


class Prompt(Struct, gc=False):
    """What is being asked, and what each answer means."""

    text: str
    choices: Annotated[
        list[ExplainedChoice], Meta(description="All of `legal`, and then of `may`.")
    ]
    goal: Annotated[
        str | None, Meta(description="What scores in this deal, where cards or a contract do.")
    ]
    contracts: Annotated[
        dict[str, str], Meta(description="The name of each of the game's contracts.")
    ]
    antes: Annotated[
        ScoreLine | None, Meta(description="What the rows of `sheet` lack to add up to `scores`.")
    ]
    hint: Annotated[
        Action | None, Meta(description="What `club` would do, if all the others are house bots.")
    ] = None
    penalty_cards: Annotated[
        list[list[Card]], Meta(description="Those that each seat has taken in this deal.")
    ] = field(default_factory=list)


@dataclass(frozen=True)
class Speaker:
    translations: Translations
    ruleset: Ruleset[Any]
    name_at: Callable[[int], str | Words]

    def sentence(self, words: Words) -> str:
        text = self._said(words)
        return text if words.english.startswith("{seat}") else text[:1].upper() + text[1:]

    def ending(self, ending: GameEnding | None) -> str:
        """Empty unless the places need a reason."""
        return " ".join(map(self.sentence, ending_words(ending) if ending else ()))

    def score_lines(self, lines: Iterable[Line]) -> tuple[ScoreLine, ...]:
        return tuple(ScoreLine(self.sentence(one.words), tuple(one.points)) for one in lines)

    def _said(self, words: Words) -> str:
        if words.plural:
            n = words.values["n"]
            assert isinstance(n, int)
            template = self.translations.ngettext(words.english, words.plural, n)
        else:
            template = self.translations.gettext(words.english)
        if not words.values:
            return template
        return template.format_map(
            {name: self._value(name, one) for name, one in words.values.items()}
        )

    def _value(self, name: str, value: object) -> str:
        match name, value:
            case _, Words():
                return self._said(value)
            case "cards" | "seats", [*several]:
                return self._listed(
                    [self._value(name[:-1], one) for one in several], say("{one} and {two}")
                )
            case _, [*several]:
                return self._listed(
                    [self.sentence(one) for one in several if isinstance(one, Words)],
                    say("{one}. {two}"),
                )
            case "card", str(card):
                rank = self.ruleset.rank_names.get(card[0], card[0].replace("T", "10"))
                return self._said(say("{rank} of {suit}", rank=Words(rank), suit=card[1]))
            case "suit", str(suit):
                return self._said(Words(self.ruleset.suit_names[suit]))
            case "seat", int(seat):
                # Isolated, so that a name in another script does not turn the sentence round.
                return f"\u2068{self._value('name', self.name_at(seat))}\u2069"
            case _, int(number) if number < 0:
                return self._said(say("-{size}", size=-number))
        return str(value)

    def _listed(self, items: Sequence[str], joint: Words) -> str:
        text = items[0]
        for item in items[1:]:
            text = self._said(Words(joint.english, {"one": text, "two": item}))
        return text


def prompt(game: Game, you: int | None, offered: Sequence[Action], speaker: Speaker) -> Prompt:
    """`offered` is the view's `legal` and `may`."""
    by_rule = [] if you is None else list(on_offer(game, you))
    choices = [(action, rule.explain(game, you or 0, action)) for rule, action in by_rule]
    choices += [(action, _CALL_OFF) for action in offered if isinstance(action, Abort)]
    choices += [(action, _COME_BACK) for action in offered if isinstance(action, ComeBack)]
    asked = (
        by_rule[0][0].question(game, you) if you is not None and legal(game, you) else _state(game)
    )
    rules, goal = rules_of(game), _goal(game)
    return Prompt(
        text=speaker.ending(official(game).ending) or speaker.sentence(asked),
        choices=[ExplainedChoice(action, *map(speaker.sentence, one)) for action, one in choices],
        goal=goal and speaker.sentence(goal),
        contracts={
            name: speaker.sentence(rules.worth(name, None).title)
            for name in slip_forms.all_contracts(game)
        },
        antes=next(iter(speaker.score_lines(_antes(game))), None),
        penalty_cards=_penalty_cards(game),
    )


def deal_lines(unscored: Game) -> list[Line]:
    """For a game just before its deal is scored."""
    deal = unscored.current
    lines = [] if deal.stopped == "thrown_in" else lines_of(rules_of(unscored).score, unscored)
    lines += map(Line, map(_OFFENCES.__getitem__, deal.offences), deal.penalties, strict=True)
    scoring = [one for one in lines if any(one.points)]
    return scoring or [Line(say("Nobody scores"), (0,) * unscored.players)]


def _state(game: Game) -> Words:
    if game.ended:
        is_called_off = game.ended.reason == "aborted"
        return say("The game was called off.") if is_called_off else say("The game is over.")
    if game.status == "waiting":
        return say("The game starts when every seat is taken.")
    if game.in_person:
        return say("Play the deal with your cards, and then write its slip.")
    if not to_act(game):  # a past position, between two events of one command
        return say("Nobody is to act at this moment.")
    return say("Waiting for {seats}.", seats=to_act(game))


def _goal(game: Game) -> Words | None:
    deal = None if game.ended else game.deal
    if deal is None or not (deal.contract or deal.trump):
        return None
    contract = rules_of(game).worth(deal.contract, deal.trump)
    return contract.explained() if deal.contract or contract.cards else None


def _penalty_cards(game: Game) -> list[list[Card]]:
    taken, deal = [0] * game.players, game.deal
    if deal and deal.contract:
        values = rules_of(game).worth(deal.contract, deal.trump).cards
        costly = reduce(or_, (kind for kind, value in values.items() if value < 0), 0)
        for capture in deal.captures():
            taken[capture.winner] |= capture.cards & costly
    return [cards_of(cards) for cards in taken]


def _antes(game: Game) -> list[Line]:
    rows = [row.points for row in game.sheet]
    rest = [score - sum(row[seat] for row in rows) for seat, score in enumerate(game.scores)]
    if game.in_person:
        words = say("Set by the final totals")
    else:
        words = say("Antes, less the pool that was left") if game.ended else say("Antes")
    return [Line(words, rest)] if any(rest) else []
