"""Judges a board by playing it as a game of Trumps. Every rule that it applies is the domain's."""

from typing import Final

from msgspec import Struct

from domain.actions import AcceptClaim, AcceptScore, Action, Claim, PlayCard
from domain.cards.deck import BIT, DECK, Card
from domain.events import Event
from domain.events.base import GAME, Actor
from domain.events.game import OptionValues, Seat, SetDeal, Visibility
from domain.game.aggregate import decide, fold
from domain.game.commands import Act, CallOff, Command, CreateGame
from domain.refusal import Refusal
from domain.rules.rules import rules_of
from domain.rules.tricks import broken_obligation
from domain.rules.turn import to_act
from domain.state.game import Game
from projections.bridge.board import SEAT_NAMES, TRICKS, Board, flaw_in
from projections.bridge.report import BoardClaim, BoardFinding, BoardReport

AT_A_TABLE: Final[OptionValues] = {"hands": 1, "enforcement": "table", "lead_out_of_turn": "stands"}


class Origin(Struct, frozen=True):
    """What a board's game needs and a file does not give. The importer holds all four seats."""

    game_id: str = "board"
    player: str = "importer"
    secret: str = "00" * 32
    at: int = 0
    visibility: Visibility = "public"


class Judgement(Struct):
    report: BoardReport
    events: list[Event]
    """The whole log of the board's game; empty if it cannot be replayed."""
    at_claim: Game | None = None
    """The position of the claim, if the replay got that far with cards left."""


def judge(board: Board, origin: Origin) -> Judgement:
    claim = None if board.claimed is None else BoardClaim(board.claimed)
    findings = _why_unplayable(board)
    report = BoardReport(
        board.index, board.label, board.room, board.declarer, board.trump, [], findings, claim
    )
    if board.result_only:
        report.result_only = True
    if findings or board.passed_out:
        return Judgement(report, [])

    table = _Table(board, origin)
    stop = _replay(board, table, findings)
    played = table.game
    report.trick_winners = played.current.winners
    left = TRICKS - len(report.trick_winners)
    won = played.rules.by_side(played.current.won)[played.current.dealer]
    if stop:
        findings.append(stop)
    if stop is None or stop.kind == "play_gap":
        findings += _faults_of_totals(board, won, left)

    claims = stop is None and left > 0 and board.claimed is not None
    if claims and board.claimed is not None and won <= board.claimed <= won + left:
        table.claim(board.claimed - won)
    table.close()
    if claim and not left:
        claim.best_play = won
    return Judgement(report, table.events, played if claims else None)


def _why_unplayable(board: Board) -> list[BoardFinding]:
    findings = []
    if flaw := flaw_in(board.hands):
        findings.append(BoardFinding("bad_deal", f"Not four hands of 13 different cards: {flaw}."))
    if (board.trump is None or board.declarer is None) and not board.passed_out:
        missing = "contract" if board.trump is None else "declarer"
        findings.append(BoardFinding("no_contract", f"The record gives no {missing}."))
    return findings


class _Table:
    """The board's game, as far as it has been played."""

    def __init__(self, board: Board, origin: Origin) -> None:
        self._at, self._by = origin.at, Actor("player", origin.player)
        create = CreateGame(
            origin.at,
            self._by,
            id=origin.game_id,
            ruleset="trumps",
            secret=origin.secret,
            options=AT_A_TABLE,
            seats=(Seat(origin.player),) * 4,
            deals=(SetDeal(board.hands, board.declarer, trump=board.trump),),
            visibility=origin.visibility,
            imported=True,
        )
        events = decide(None, create)
        assert not isinstance(events, Refusal), events
        self.events = events
        self.game = fold(events)

    def act(self, seat: int, action: Action) -> Refusal | None:
        return self._send(Act(self._at, self._by, action, seat))

    def claim(self, tricks: int) -> None:
        self.act(self.game.current.dealer, Claim(tricks))
        self._all_act(AcceptClaim())

    def close(self) -> None:
        if self.game.current.tricks_left:
            self._send(CallOff(self._at, GAME))
        else:
            self._all_act(AcceptScore())
        assert self.game.ended

    def _all_act(self, action: Action) -> None:
        for seat in to_act(self.game):
            self.act(seat, action)

    def _send(self, command: Command) -> Refusal | None:
        events = decide(self.game, command)
        if isinstance(events, Refusal):
            return events
        self.events += events
        self.game = fold(events, self.game)
        return None


def _replay(board: Board, table: _Table, findings: list[BoardFinding]) -> BoardFinding | None:
    """Adds the faults that play goes on through. Gives the one that stops it, if any."""
    recorded = board.cards_recorded
    for index in range(recorded):
        deal = table.game.current
        seat = deal.turn
        if not deal.trick and (leader := board.leader_of(index // 4)) is not None:
            seat = leader
        name, trick = SEAT_NAMES[seat], deal.trick_number
        if index == len(DECK):
            return BoardFinding("card_not_held", "Cards are recorded after trick 13.", index)
        if (card := board.card_at(index, seat)) is None:
            detail = f"{name}'s card to trick {trick} is not known, though later cards are."
            return BoardFinding("play_gap", detail, index, seat)
        if not BIT[card] & deal.hands[seat]:
            detail = f"{name} plays {card} to trick {trick}, but {_whereabouts(table.game, card)}."
            return BoardFinding("card_not_held", detail, index, seat, card)
        if seat != deal.turn:
            detail = (
                f"{name} leads {card} to trick {trick}, but it is {SEAT_NAMES[deal.turn]}'s lead."
            )
            if table.act(seat, PlayCard(card)):
                detail += " A table allows a seat no more such leads, so the replay stops."
                return BoardFinding("lead_out_of_turn", detail, index, seat, card)
            findings.append(BoardFinding("lead_out_of_turn", detail, index, seat, card))
            continue
        if broken_obligation(rules_of(table.game), deal, seat, card):
            detail = (
                f"{name} plays {card} to trick {trick}, though able to follow {deal.trick[0].card}."
            )
            findings.append(BoardFinding("revoke", detail, index, seat, card))
        refusal = table.act(seat, PlayCard(card))
        assert refusal is None, refusal
    return None


def _whereabouts(game: Game, card: Card) -> str:
    holders = (SEAT_NAMES[seat] for seat, hand in enumerate(game.current.hands) if BIT[card] & hand)
    holder = next(holders, None)
    return f"{holder} holds it" if holder else "it has been played already"


def _faults_of_totals(board: Board, won: int, left: int) -> list[BoardFinding]:
    findings = []
    reach = range(won, won + left + 1)
    standing = f"the declarer's side has won {won} with {left} left to play"
    if board.claimed is not None and board.claimed not in reach:
        said = "result is given as" if board.result_only else "claim is for"
        detail = f"The {said} {board.claimed} tricks in all, but {standing}."
        findings.append(BoardFinding("impossible_claim", detail))
    if board.result is None:
        return findings
    if left and board.claimed is not None:
        objection = f"the claim is for {board.claimed}" if board.result != board.claimed else None
    else:
        objection = standing if board.result not in reach else None
    if objection:
        detail = f"The result is given as {board.result} tricks, but {objection}."
        findings.append(BoardFinding("result_mismatch", detail))
    return findings
