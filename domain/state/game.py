"""The state of a game: all that the rules need to know of its log so far."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from domain.cards.deck import Suit
from domain.events.base import PerSeat
from domain.events.director import RulingMade
from domain.events.game import GameCreated, GameEnded, Seat
from domain.events.slips import SlipWritten
from domain.state.basic_rules import BasicRules
from domain.state.deal import Deal
from domain.time import Stamp

type Status = Literal["waiting", "playing", "finished", "aborted"]


class ScoreLine(Struct, frozen=True, gc=False):
    """One reason for a score."""

    text: str
    points: PerSeat


class SheetRow(Struct, frozen=True, gc=False):
    """A scored deal, as a line of the score sheet."""

    number: int
    board: int
    dealer: int
    declarer: int | None
    contract: str | None
    trump: Suit | None
    points: PerSeat
    lines: Annotated[
        tuple[ScoreLine, ...] | UnsetType,
        Meta(description="With `explain`: they add up to `points`."),
    ] = UNSET


class Dispute(Struct, frozen=True, gc=False):
    seq: int
    player: str
    seat: int
    event: int
    stops_clock: bool
    status: Literal["open", "withdrawn", "ruled"] = "open"
    private: bool = False
    replies: tuple[tuple[int, str], ...] = ()
    """The seq and the player of each."""


class Ruling(Struct, frozen=True, gc=False):
    seq: int
    made: RulingMade
    superseded_by: int | None = None
    director: str | None = None


class UnconfirmedSlip(Struct, frozen=True, gc=False):
    seq: int
    written: SlipWritten
    replaced_another: bool


class Pause(Struct, frozen=True, gc=False):
    """A span, in milliseconds, that counts against no clock."""

    start: int
    end: int
    dispute: int | None = None


class Game(Struct, frozen=True, gc=False):
    created: GameCreated
    created_at: Stamp
    creator: str | None
    rules: BasicRules
    seats: tuple[Seat, ...]
    scores: tuple[int, ...]
    counters: tuple[int, ...]
    entropy: tuple[str, ...]

    seq: int
    at: Stamp
    decision: int
    clock: Stamp
    """When the time for the present choice began to run."""
    card_times: tuple[int, ...]
    """How much of its time each seat used for its last card, in case it takes that card back."""
    clock_held: int = 0
    """How much of its time a seat had used when an offer interrupted it."""
    pauses: tuple[Pause, ...] = ()

    status: Status = "waiting"
    deal: Deal | None = None
    sheet: tuple[SheetRow, ...] = ()
    scored_at: tuple[tuple[int, Stamp], ...] = ()
    """The seq and the time of the event behind each row of a sheet that was played online."""
    boards: tuple[int, ...] = ()
    """In duplicate: the board of each deal so far."""
    first_declarer: int | None = None
    """Who keeps the choice through a redeal by right in the first deal."""
    ended: GameEnded | None = None
    released: bool = False
    rematches: tuple[str, ...] = ()

    # Who sits where, and who has left.
    sat_down: tuple[tuple[int, Stamp], ...] = ()
    """At a table that house bots will fill: each seat that was taken, and when."""
    declined: frozenset[int] = frozenset()
    """The seats whose reservation was turned down."""
    moved_away: tuple[tuple[str, str], ...] = ()
    """Each player whom matchmaking has moved from here, with the table that they went to."""
    gave_seat_to_bot: bool = False
    replaced: tuple[Seat, ...] = ()
    """Whoever a substitute took over from."""
    leavers: tuple[tuple[int, str | None], ...] = ()
    """Each seat that a house bot took over, with the player who left it."""
    resigned: tuple[int, ...] = ()
    """The seats that resigned by their own act, and not by the clock's."""
    timeouts: tuple[int, ...] = ()
    """Each seat that is not away, once for each timeout since its player last acted."""
    away: tuple[tuple[int, int], ...] = ()
    """Each seat that is away, and since when, in milliseconds."""
    has_acted: frozenset[int] = frozenset()
    """The seats at which a player has done anything at all."""
    moved: bool = False
    """A person has made a move or written a slip."""

    # Directors' work.
    disputes: tuple[Dispute, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    onlookers: frozenset[str] = frozenset()
    """The directors who have seen all the hands."""

    # Forfeits, and tables that a tournament gave up.
    scores_at_forfeit: tuple[int, ...] = ()
    """Before the end shared out the pool."""
    forfeits_undone: int = 0
    deals_cut_short: int = 0
    """Those dealt again after an undone forfeit. Unlike other redeals, they shorten no game."""
    new_secret: str | None = None
    """What the shuffles follow from since a forfeit that had released the cards was undone."""
    table_replaced: bool = False

    # A table with real cards.
    slip: UnconfirmedSlip | None = None
    directors_slips: frozenset[int | None] = frozenset()
    """The deals whose slip a director wrote. None stands for the whole game's."""
    players_slips: frozenset[tuple[int | None, int]] = frozenset()
    """Each deal, with each seat that has written or confirmed a slip for it."""
    unconfirmed: tuple[tuple[int | None, int], ...] = ()
    """Each deal that counts on the word of one player, with that player's seat."""
    set_aside: tuple[SheetRow, ...] = ()
    """The deals that were played after the one that a correction made decisive."""
    totals_given: bool = False

    @property
    def id(self) -> str:
        return self.created.id

    @property
    def players(self) -> int:
        return len(self.seats)

    @property
    def current(self) -> Deal:
        """The deal, for rules that only apply while there is one."""
        assert self.deal is not None
        return self.deal

    @property
    def rematch(self) -> str | None:
        return self.rematches[-1] if self.rematches else None

    @property
    def pool(self) -> int:
        return -sum(self.scores)

    @property
    def begun(self) -> bool:
        """Whether anything would be lost with it. House bots and the clock act unasked."""
        return self.moved or self.ended is not None

    @property
    def rated(self) -> bool:
        return not self.leavers and self.rated_for_leavers

    @property
    def rated_for_leavers(self) -> bool:
        """Whether the game would be rated, had nobody left it."""
        if not self.created.rated or self.replaced or self._forfeited_unplayed:
            return False
        if self.table_replaced:
            return False
        seats = self.seats_with_leavers
        holders = [holder for seat in seats if (holder := seat.player or seat.reserved)]
        return len(set(holders)) == len(holders) and not any(s.bot or s.guest for s in seats)

    @property
    def seats_with_leavers(self) -> tuple[Seat, ...]:
        if not (left := dict(self.leavers)):
            return self.seats
        return tuple(Seat(left[n]) if n in left else seat for n, seat in enumerate(self.seats))

    @property
    def _forfeited_unplayed(self) -> bool:
        if self.ended is None or self.ended.reason != "forfeited" or self.sheet:
            return False
        return not (self.deal and (self.deal.trick or self.deal.tricks or self.deal.laid))

    @property
    def in_matchmaking(self) -> bool:
        """Whether matchmaking fills its empty seats. Strangers are not sent to sit with a bot."""
        return self.status == "waiting" and self.created.matched and not self.gave_seat_to_bot

    @property
    def in_person(self) -> bool:
        return self.created.venue == "in_person"

    @property
    def is_from_a_file(self) -> bool:
        """An import enters a recorded result as a claim, whether or not anybody made one."""
        return self.created.imported and not self.created.transcript

    def shown_number(self, deal: int) -> int:
        """People know a duplicate deal by its board, which a redeal at one table does not move."""
        return self.boards[deal - 1] if 1 <= deal <= len(self.boards) else deal

    def moved_to(self, player: str | None) -> str | None:
        return next((game for moved, game in self.moved_away if moved == player), None)

    def is_away(self, seat: int) -> bool:
        return any(number == seat for number, _ in self.away)

    def seats_of(self, player: str | None) -> list[int]:
        return [n for n, seat in enumerate(self.seats) if player and seat.player == player]

    def has_played(self, player: str) -> bool:
        return any(seat.player == player for seat in self.seats_with_leavers + self.replaced)
