"""Writes the page. Every text goes in as an element's text, so none can become markup."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from gettext import NullTranslations
from itertools import groupby
from typing import Any
from xml.etree.ElementTree import Element, tostring

import msgspec
from msgspec import Struct

from domain.actions import snake_case
from domain.cards.deck import Card, cards_of
from domain.events import Event
from domain.events.deal import (
    CardPlayed,
    ClaimAccepted,
    ClaimMade,
    ClaimSettled,
    DealScored,
    Dealt,
    PhaseOpened,
)
from domain.events.director import (
    AdjustScore,
    DisputeAnswered,
    DisputeOpened,
    DisputeWithdrawn,
    Forfeited,
    RulingMade,
    SetResult,
    SettleClaim,
    TransferTricks,
)
from domain.events.game import Seat
from domain.game.aggregate import fold
from domain.game.appeals import appealed
from domain.rulesets import find_ruleset
from domain.state.game import Game
from domain.state.results import official
from domain.view.explanation import Speaker
from domain.view.redaction import Viewer, redact, visible_cards
from projections.audit.claims import ClaimReview
from projections.audit.rulings import decision_words, forfeit_words
from projections.replay.deals import ReplayStep, steps

DATA_ID = "triomphe-case"
POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STYLE = """
body { font: 11pt/1.4 system-ui, sans-serif; max-width: 46rem; margin: 1rem auto; padding: 0 .7rem;
  overflow-wrap: anywhere }
table { border-collapse: collapse; width: 100% }
th, td { border-bottom: 1px solid #bbb; padding: .15rem .4rem; text-align: start }
th { overflow-wrap: normal }
tr, blockquote { break-inside: avoid }
h2 { break-after: avoid }
blockquote { border-inline-start: 3px solid #888; margin: .4rem 0; padding: 0 .7rem;
  white-space: pre-wrap }
.disputed { font-weight: bold; outline: 2px solid #000 }
"""
_SYMBOLS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}
_SEAT_FIELDS = ("seat", "dealer", "declarer", "offender", "leader", "to")
_PER_SEAT_FIELDS = ("points", "scores", "places", "tricks", "counts", "bids", "counters")
_HEARING = (DisputeOpened, DisputeAnswered, DisputeWithdrawn)


class Text(Struct):
    text: str
    salt: str


class Case(Struct):
    """What the page shows besides the log. The page carries it, as JSON."""

    release: str
    dispute: int
    names: dict[str, str]
    texts: dict[int, Text]
    """The statements and reasons that the reader may see, by their events' seq."""
    claims: list[ClaimReview]
    checkpoint: dict[str, Any]
    record: Any = None
    """Once the game is released."""
    guests: dict[int, str] = {}
    """Their names, by seat."""


def related(game: Game, dispute: int) -> list[int]:
    """The seqs of a dispute's statements and rulings, with its appeals and what it appeals from."""
    links = [{one.seq, *dict(one.replies)} for one in game.disputes]
    links += [{one.seq, one.event} for one in game.disputes if appealed(game, one.seq)]
    links += [{r.seq, r.made.dispute or r.seq, r.made.supersedes or r.seq} for r in game.rulings]
    found, more = set[int](), {dispute}
    while more != found:
        found, more = more, more.union(*(link for link in links if link & more))
    return sorted(found)


def case_page(events: Sequence[Event], viewer: Viewer, case: Case) -> str:
    writer = _Writer(events, viewer, case)
    # Inside a script element nothing is escaped, so the JSON must hold no `<`.
    data = msgspec.json.encode(case).decode().replace("<", "\\u003c")
    head = _tag(
        "head",
        _tag("meta", charset="utf-8"),
        _tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        _tag("title", f"Case {case.dispute} of game {writer.game.id}"),
        _tag("style", _STYLE),
        _tag("script", data, type="application/json", id=DATA_ID),
    )
    page = _tag("html", head, _tag("body", _tag("main", *writer.sections())), lang="en")
    return f"<!doctype html>\n{tostring(page, encoding='unicode', method='html')}\n"


def _tag(name: str, /, *children: Element | str, **attributes: str) -> Element:
    element = Element(name, attributes)
    for child in children:
        if isinstance(child, Element):
            element.append(child)
        elif len(element):
            element[-1].tail = (element[-1].tail or "") + child
        else:
            element.text = (element.text or "") + child
    return element


def _row(*cells: str, kind: str = "td") -> Element:
    return _tag("tr", *(_tag(kind, cell) for cell in cells))


def _table(headings: Sequence[str], rows: Iterable[Element]) -> Element:
    return _tag("table", _tag("thead", _row(*headings, kind="th")), _tag("tbody", *rows))


def _entry(event: Event, what: str) -> Element:
    return _tag("p", _tag("b", f"Event {event.seq}, {_time(event.at)}. "), what)


class _Writer:
    def __init__(self, events: Sequence[Event], viewer: Viewer, case: Case) -> None:
        self.events, self.viewer, self.case, self.game = events, viewer, case, fold(events)
        self.ruleset = find_ruleset(self.game.created.ruleset, self.game.created.rules_version)
        self.official = official(self.game)
        seqs = set(related(self.game, case.dispute))
        self.hearing = [
            event
            for event in events
            if event.seq in seqs
            or (isinstance(event.data, DisputeWithdrawn) and event.data.dispute in seqs)
        ]
        first = self.hearing[0]
        self.disputed = first.data.event if isinstance(first.data, DisputeOpened) else first.seq
        # A deal that is itself in dispute has to be on the table to be shown.
        is_deal = isinstance(events[self.disputed - 1].data, Dealt)
        self.position = fold(events[: max(1, self.disputed - 1 + is_deal)])

    def sections(self) -> Iterator[Element]:
        game, options = self.game, self.game.created.options
        yield _tag("h1", f"A case from a game of {self.ruleset.name}")
        is_void = self.official.ending and self.official.ending.reason == "void"
        status = "void" if is_void else "finished" if self.official.result else game.status
        yield _tag("p", f"Game {game.id}, begun {_time(game.created_at)}, {status}.")
        chosen = (f"{name}: {_value(value)}" for name, value in options.items() if value)
        yield _tag("p", f"Options: {'; '.join(chosen).replace('_', ' ')}.")
        yield from self._position()
        yield _tag("h2", "The play")
        yield _table(("Event", "What happened", "Thought for"), map(self._step, self._steps()))
        yield from self._claims()
        yield _tag("h2", "Statements and rulings")
        for event in self.hearing:
            yield from self._said(event)
        yield from self._other_rulings()
        yield from self._result()
        yield from self._proof()

    def _position(self) -> Iterator[Element]:
        if not (deal := self.position.deal):
            return
        number = self.game.shown_number(deal.dealt.number)
        yield _tag("h2", f"Deal {number}, just before event {self.disputed}")
        facts = [f"{self._seat(deal.dealer)} dealt."]
        facts += [f"Contract: {deal.contract.replace('_', ' ')}."] if deal.contract else []
        facts += [f"Trumps: {self.ruleset.suit_names[deal.trump]}."] if deal.trump else []
        on_table = ", ".join(f"{self._seat(p.seat)} {self._card(p.card)}" for p in deal.trick)
        yield _tag("p", " ".join([*facts, f"On the table: {on_table or 'nothing'}."]))
        rows = []
        for seat, hand in enumerate(deal.hands):
            seen = visible_cards(deal, seat, self.viewer)
            suits = groupby(cards_of(seen), lambda card: card[1])
            shown = [" ".join(map(self._card, cards)) for _, cards in suits]
            shown += [f"{(hand & ~seen).bit_count()} hidden"] if hand & ~seen else []
            rows.append(_row(self._seat(seat), " | ".join(shown), str(deal.won[seat])))
        yield _table(("Player", "Hand", "Tricks"), rows)

    def _steps(self) -> list[ReplayStep]:
        """Those of the deal in dispute, as the reader may see them."""
        deals = [event.seq for event in self.events if isinstance(event.data, Dealt)]
        first = max((seq for seq in deals if seq <= self.disputed), default=2)
        end = min((seq for seq in deals if seq > self.disputed), default=self.game.seq + 1)
        seen = (redact(event, b"", self.viewer) for event in self.events[first - 1 : end - 1])
        untold = (PhaseOpened, *((ClaimAccepted, ClaimSettled) if self.game.is_from_a_file else ()))
        return [step for step in steps(seen) if not isinstance(step.data, untold)]

    def _step(self, step: ReplayStep) -> Element:
        is_play = self.game.deal and not isinstance(step.data, _HEARING)
        think = f"{step.think_ms / 1000:.1f} s" if is_play and step.think_ms is not None else ""
        late = " (by the clock)" if step.by.type == "clock" else ""
        row = _row(str(step.seq), self._words(step) + late, think)
        if step.seq == self.disputed:
            row.set("class", "disputed")
            row[1].text = f"{row[1].text} (in dispute)"
        return row

    def _words(self, step: ReplayStep) -> str:
        data = step.data
        if isinstance(data, CardPlayed):
            return f"{self._seat(data.seat)} plays {self._card(data.card)}"
        if isinstance(data, RulingMade):
            return f"A director {self._decision(data)}"
        if isinstance(data, ClaimMade) and self.game.is_from_a_file:
            return (
                f"The record stops, and gives {self._seat(data.seat)} {_tricks(data.tricks)} more"
            )
        if isinstance(data, Forfeited):
            return forfeit_words(self.game, step.by, ", ".join(map(self._seat, data.seats)))
        given = msgspec.to_builtins(data)
        if isinstance(data, Dealt | DealScored):
            given["number"] = self.game.shown_number(data.number)
        fields = self._fields(given)
        kind = snake_case(type(data).__name__).replace("_", " ").capitalize()
        return f"{kind}: {fields}" if fields else kind

    def _fields(self, fields: Mapping[str, Any]) -> str:
        return "; ".join(
            self._field(name, value)
            for name, value in fields.items()
            if name not in ("type", "salt", "secret", "hands", "stock", "version")
            if "digest" not in name
            if value not in (None, (), []) or name == "trump"
        )

    def _field(self, name: str, value: Any) -> str:
        if name == "slip" and isinstance(value, Mapping):
            return f"({self._fields(value)})"
        if name == "doubled":
            return f"doubled {', '.join(f'({self._fields(one)})' for one in value)}"
        if name == "taken":
            taken = (f"{self._card(card)} by {self._seat(seat)}" for card, seat in value.items())
            return f"taken {', '.join(taken)}"
        if name in _PER_SEAT_FIELDS and not isinstance(value, int):
            return f"{name} {self._each(value)}"
        if name in _SEAT_FIELDS and isinstance(value, int):
            return self._seat(value) if name == "seat" else f"{name} {self._seat(value)}"
        if name in ("answering", "winners", "to", "out", "losers", "seats") and not isinstance(
            value, int
        ):
            return f"{name} {', '.join(map(self._seat, value))}"
        if name in ("card", "cards"):
            return " ".join(map(self._card, [value] if name == "card" else value))
        return f"{name} {_value(value)}".replace("_", " ")

    def _each(self, values: Sequence[int]) -> str:
        return ", ".join(f"{value} for {self._seat(seat)}" for seat, value in enumerate(values))

    def _decision(self, made: RulingMade) -> str:
        verdict = decision_words(self.game, made).partition(",")[0]
        number = self.game.shown_number
        match made.remedy:
            case AdjustScore(deal=deal, points=points):
                words = f"set the points of deal {number(deal)} to {self._each(points)}"
            case SetResult(scores=scores):
                words = f"set the result to {self._each(scores)}"
            case SettleClaim(claim=claim, tricks=tricks):
                words = f"settled the claim of event {claim} at {_tricks(tricks)}"
            case TransferTricks(giver=giver, to=to, tricks=tricks):
                words = f"moved {_tricks(tricks)} from {self._seat(giver)} to {self._seat(to)}"
            case _:
                return decision_words(self.game, made, self._seat)
        if made.scored:
            words += f", so deal {number(made.scored.deal)} scores {self._each(made.scored.points)}"
        return f"{verdict}, and {words}"

    def _claims(self) -> Iterator[Element]:
        deal = self.position.deal
        for claim in self.case.claims:
            if deal is None or claim.deal != deal.dealt.number:
                continue
            best = (
                "not solved" if n is None else n for n in (claim.best_tricks, claim.best_points)
            )
            what, how = ("result", "recorded") if self.game.is_from_a_file else ("claim", "claimed")
            yield _tag("h2", f"The {what} at event {claim.seq}, with all cards open")
            rows = zip(("Tricks", "Points"), (claim.tricks, claim.points), best, strict=True)
            headings = (self._seat(claim.seat), f"As {how}", "With best play")
            yield _table(headings, (_row(*map(str, row)) for row in rows))
            if claim.line:
                line = (f"{self._seat(play.seat)} {self._card(play.card)}" for play in claim.line)
                yield _tag("p", f"The solver's line, which was not played: {', '.join(line)}.")

    def _said(self, event: Event) -> Iterator[Element]:
        who, data = self._name(event.by.id), event.data
        match data:
            case DisputeOpened():
                verb = (
                    "appeals against ruling" if appealed(self.game, event.seq) else "disputes event"
                )
                what = f"{who} {verb} {data.event}."
                if any(one.seq == event.seq and one.status == "open" for one in self.game.disputes):
                    what += " This is still open."
            case DisputeWithdrawn():
                kind = "appeal" if appealed(self.game, data.dispute) else "dispute"
                yield _entry(event, f"{who} withdraws {kind} {data.dispute}.")
                return
            case DisputeAnswered():
                what = f"{who} replies."
            case RulingMade():
                what = f"The director {who} {self._decision(data)}."
                for seq in filter(None, (data.supersedes, *data.also_supersedes)):
                    what += f" This takes the place of ruling {seq}."
                for seq in data.restores:
                    what += f" Ruling {seq} counts again."
                earlier = appealed(self.game, data.dispute, data.supersedes)
                if earlier and earlier.director == event.by.id:
                    what += " They heard the appeal on their own ruling."
        yield _entry(event, what)
        said = self.case.texts.get(event.seq)
        yield (
            _tag("blockquote", said.text, dir="auto") if said else _tag("p", "(Sealed or erased.)")
        )

    def _other_rulings(self) -> Iterator[Element]:
        """Those that are no part of this case, but that the totals take in."""
        heard = {event.seq for event in self.hearing}
        others = [
            one
            for one in self.game.rulings
            if one.made.remedy and one.superseded_by is None and one.seq not in heard
        ]
        if others:
            yield _tag("h2", "Other rulings that count in this game")
        for one in others:
            what = f"The director {self._name(one.director)} {self._decision(one.made)}."
            yield _entry(self.events[one.seq - 1], what)

    def _result(self) -> Iterator[Element]:
        game, result = self.game, self.official.result
        names = [self._holder(game.seats_with_leavers, seat) for seat in range(game.players)]
        yield _tag("h2", "The result" if result else "The scores, with no result")
        rows = zip(range(game.players), game.scores, self.official.scores, strict=True)
        yield _table(
            ("Player", "At the table", "After rulings", "Place"),
            (
                _row(
                    names[seat],
                    str(table),
                    str(ruled),
                    str(result.places[seat]) if result else "",
                )
                for seat, table, ruled in rows
            ),
        )
        speaker = Speaker(NullTranslations(), self.ruleset, names.__getitem__)
        if why := speaker.ending(self.official.ending):
            yield _tag("p", why)

    def _proof(self) -> Iterator[Element]:
        signed = self.case.checkpoint
        yield _tag("h2", "The signed record")
        names = {
            "seq": "Events",
            "hash": "Last hash",
            "public_key": "Key",
            "signature": "Signature",
        }
        yield from (_tag("p", f"{label}: {signed[name]}") for name, label in names.items())
        yield _tag(
            "p",
            "This file holds the whole record. Check it with: triomphe verify FILE"
            if self.case.record
            else "The game is not released, so this file holds no record, and cannot be verified.",
        )

    def _seat(self, number: int) -> str:
        seats = self.position.seats if self.position.deal else self.game.seats_with_leavers
        return self._holder(seats, number)

    def _holder(self, seats: Sequence[Seat], number: int) -> str:
        player = seats[number].player
        if player is None and number in self.case.guests:
            return f"\u2068{self.case.guests[number]}\u2069"
        if player is None:
            return f"{'House bot' if seats[number].bot else 'Guest'} {number + 1}"
        several = sum(seat.player == player for seat in seats) > 1
        return self._name(player) + (f" ({number + 1})" if several else "")

    def _name(self, player: str | None) -> str:
        """Isolated, so that a name written right to left does not turn its sentence round."""
        return f"\u2068{self.case.names.get(player or '', 'Erased player')}\u2069"

    def _card(self, card: Card) -> str:
        suit = self.ruleset.suit_names[card[1]]
        return card[0].replace("T", "10") + _SYMBOLS.get(suit, f" of {suit}")


def _tricks(count: int) -> str:
    return f"{count} trick{'s' * (count != 1)}"


def _time(stamp: str) -> str:
    return f"{stamp[:10]} {stamp[11:19]} UTC"


def _value(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{name} {_value(one)}" for name, one in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(_value, value))
    return "yes" if value is True else "no" if value is False or value is None else str(value)
