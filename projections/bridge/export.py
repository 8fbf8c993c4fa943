"""Writes deals of Trumps as PBN 2.1, in its export format."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Final

from domain.cards.deck import BIT, SUITS, Card
from domain.events.deal import ClaimSettled, PhaseOpened
from domain.state.deal import PLAY
from domain.state.game import Game
from projections.bridge.board import SEATS
from projections.replay.deals import Replay, ReplayDeal, ReplayPlay

PBN_RULESET: Final = "trumps"
"""PBN knows only four hands of thirteen, played in partnership."""
PBN_MEDIA_TYPE: Final = "application/x-pbn; charset=utf-8"
PBN_HEADER: Final = "% PBN 2.1\r\n% EXPORT\r\n%Content-type: text/x-pbn; charset=UTF-8\r\n"

_MAX_VALUE: Final = 100


def has_pbn(game: Game) -> bool:
    return game.created.ruleset == PBN_RULESET


def pbn_records(
    game: Game, replay: Replay, names: Mapping[str, str], tags: Mapping[str, str] | None = None
) -> str:
    """A record for each deal, to follow `PBN_HEADER` or other records.

    It shows what the replay shows. `names` is by player id; `tags` may set Event, and add others.
    """
    players = [
        f"House bot ({seat.bot})" if seat.bot else names.get(seat.player or "", "?")
        for seat in game.seats
    ]
    about = {
        "Event": "Trumps",
        "Site": "Triomphe",
        "Date": game.created_at[:10].replace("-", "."),
        "Board": "",
        **{name: players[SEATS.index(name[0])] for name in ("West", "North", "East", "South")},
    }
    given = {"GameId": game.id, **(tags or {})}
    return "".join(f"{line}\r\n" for deal in replay.deals for line in _record(deal, about, given))


def _record(deal: ReplayDeal, about: dict[str, str], given: dict[str, str]) -> Iterator[str]:
    dealer = SEATS[deal.dealer]
    tricks = [plays for plays in (*(trick.plays for trick in deal.tricks), deal.trick) if plays]
    winners = _winners(deal)
    begun = any(isinstance(s.data, PhaseOpened) and s.data.phase == PLAY for s in deal.steps)
    hands = " ".join(_hand(deal.hands[(deal.dealer + step) % 4]) for step in range(4))
    won = sum(winner % 2 == deal.dealer % 2 for winner in winners)
    mandatory = about | {
        "Board": str(deal.board),
        "Dealer": dealer,
        "Vulnerable": "None",
        "Deal": f"{dealer}:{hands}",
        "Scoring": "?",
        "Declarer": dealer,
        # Trumps has no level, but readers need one. Seven tricks win a deal, as at the one level.
        "Contract": f"1{deal.trump or 'NT'}" if deal.trump or begun else "?",
        "Result": str(won) if len(winners) == 13 else "?",
    }
    for name, value in (mandatory | dict(sorted(given.items()))).items():
        yield f'[{name} "{_escaped(value)}"]'
    if begun:
        yield from _play_section(deal, tricks, over=len(winners) == 13)
    yield ""


def _winners(deal: ReplayDeal) -> list[int]:
    winners = [trick.winner for trick in deal.tricks]
    claims = [step.data for step in deal.steps if isinstance(step.data, ClaimSettled)]
    # A correction can take play back to before a claim that had been settled.
    if claims and deal.points is not None and len(winners) + len(claims[-1].winners) == 13:
        winners += claims[-1].winners
    return winners


def _play_section(deal: ReplayDeal, tricks: list[list[ReplayPlay]], *, over: bool) -> Iterator[str]:
    first = tricks[0][0].seat if tricks else (deal.dealer + 1) % 4
    on_lead = [first, *(trick.winner for trick in deal.tricks)]
    yield f'[Play "{SEATS[first]}"]'
    for plays, leader in zip(tricks, on_lead, strict=False):
        # A revoke shows in the cards themselves, and some readers fail on its mark, ^R.
        cards = {play.seat: play.card[::-1] for play in plays}
        if plays[0].seat != leader:
            cards[plays[0].seat] = f"^L {cards[plays[0].seat]}"
        yield " ".join(cards.get((first + step) % 4, "-") for step in range(4))
    if not over or len(deal.tricks) < 13:
        yield "*"


def _hand(cards: Sequence[Card] | None) -> str:
    if cards is None:
        return "-"
    ordered = sorted(cards, key=BIT.__getitem__)
    return ".".join("".join(card[0] for card in ordered if card[1] == suit) for suit in SUITS)


def _escaped(value: str) -> str:
    """A name stays one value: it cannot end its tag, start a line, or ask for an earlier value."""
    text = "".join(char if char.isprintable() else " " for char in value[:_MAX_VALUE])
    text = (
        text.replace("\\", "\\\\").replace('"', '\\"').replace('"]', '" ]')
    )  # some readers ignore escapes
    return f" {text}" if text.startswith("#") else text
