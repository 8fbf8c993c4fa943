"""Where a tournament meets its games: making a table, and reading its result."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.events import game as events
from domain.events.base import GAME
from domain.events.game import BotLevel, SetDeal
from domain.game.commands import CreateGame
from domain.game.creation import game_created
from domain.refusal import RefusedError
from domain.rulesets import find_ruleset
from domain.state.game import Game
from domain.state.results import (
    Result,
    averaged_deals,
    official_result,
    official_sheet,
    result_was_set,
)
from domain.tournament import keys
from domain.tournament.events import Conditions, Table, TableResult
from domain.tournament.state import Round, Tournament

HOUSE_BOT: BotLevel = "club"


def create_table(
    state: Tournament, table: Table, key: bytes, deals: tuple[SetDeal, ...], at: int
) -> CreateGame:
    """`table` is of the round that `state` has just drawn, and `key` has its `key_number`."""
    number = len(state.rounds)
    return replace(
        _create(state.conditions, table_secret(state, table, key), deals),
        at=at,
        id=table.game,
        tournament=state.id,
        seats=tuple(events.Seat(s.player, None if s.player else HOUSE_BOT) for s in table.seats),
        directors=tuple(d for d in state.directors if state.directs(d, number, table.number)),
    )


def key_number(round_number: int, table: Table) -> int:
    return table.key or round_number


def shown_key(state: Tournament, number: int) -> bytes | None:
    if number > state.keys_shown:
        return None
    return keys.round_key(bytes.fromhex(state.last_key), number, of=state.keys_shown)


def table_secret(state: Tournament, table: Table, key: bytes) -> str:
    own = f"game {table.game}" if table.draw else f"table {table.number}"
    return keys.derive(key, state.entropy, "deals" if state.duplicate else own).hex()


def secret_after_forfeit(state: Tournament, game: str, seq: int, key: bytes) -> str:
    """`seq` undoes the forfeit, and `key` had not been shown by then."""
    return keys.derive(key, state.entropy, f"game {game} from {seq}").hex()


def released_tables(state: Tournament) -> Iterator[tuple[Round, Table]]:
    """Those with a result, less the open round's in duplicate."""
    for round_ in state.rounds:
        if round_.closed or not state.duplicate:
            yield from ((round_, t) for t in round_.tables if t.number in round_.results)


def deserted(state: Tournament) -> list[Table]:
    """The tables still in play from which every player has withdrawn."""
    live = state.open_round
    playing = {p for entrant in state.entrants if not entrant.withdrawn for p in entrant.players}
    return [
        table
        for table in (live.tables if live else ())
        if live and table.number not in live.results
        if playing.isdisjoint(seat.player for seat in table.seats)
    ]


def check_tables_can_be_made(conditions: Conditions, deals: tuple[SetDeal, ...] = ()) -> None:
    """Raises now what making a table would be refused with later."""
    game_created(_create(conditions, bytes(32).hex(), deals))


def fit_deal(conditions: Conditions, deal: SetDeal, key: bytes, number: int) -> SetDeal:
    """A deal from a bridge file, less what the game chooses for itself."""
    if find_ruleset(conditions.ruleset, conditions.rules_version).family != "trumps":
        deal = SetDeal(deal.hands)
    elif conditions.options.get("trump_choice") != "turned":
        deal = replace(deal, trump=None)
    # The dealer's last card is turned, and in a sorted hand that would always be a club.
    hands = (
        sorted(hand, key=lambda card: keys.derive(key, str(number), card)) for hand in deal.hands
    )
    deal = replace(deal, hands=tuple(map(tuple, hands)))
    try:
        check_tables_can_be_made(conditions, (deal,))
    except RefusedError as error:
        fault = error.refusal.detail.replace("deals[0].", "").replace("`deals[0]`", "It")
        raise RefusedError("illegal_action", f"Deal {number} does not fit: {fault}") from None
    return deal


def result_of(game: Game, digest: bytes, version: int) -> TableResult:
    """The official result of a game that has ended, whose last event has the hash `digest`.

    `version` is that of its tournament.
    """
    result = _result_in_every_version(game, digest)
    if version < 3:
        return result
    sides = game.rules.sides
    at_fault = {sides[seat] for seat in result.defaulted}
    no_shows = tuple(
        seat
        for seat, side in enumerate(sides)
        if side in at_fault and not _came_to_the_table(game, seat)
    )
    return replace(result, redeals=_redeals(game, len(result.deals)), no_shows=no_shows)


def _came_to_the_table(game: Game, seat: int) -> bool:
    return seat in game.has_acted or (game.in_person and bool(game.sheet))


def _redeals(game: Game, boards: int) -> tuple[int, ...]:
    redeals = tuple(max(0, game.boards.count(board + 1) - 1) for board in range(boards))
    return redeals if any(redeals) else ()


def _result_in_every_version(game: Game, digest: bytes) -> TableResult:
    assert game.ended is not None
    official = official_result(game)
    boards = tuple(_boards(game)) if official and game.created.fixed_deals else ()
    return TableResult(
        seq=game.seq,
        hash=digest.hex(),
        scores=official.scores if official else (0,) * game.players,
        places=official.places if official else (1,) * game.players,
        deals=boards,
        defaulted=_at_fault(game, official, len(boards))
        if result_was_set(game)
        else game.ended.losers,
        void=official is None,
        averaged=tuple(sorted(averaged_deals(game))),
        joint_forfeit=game.ended.reason == "forfeited"
        and len({game.rules.sides[seat] for seat in game.ended.losers}) > 1,
    )


def _at_fault(game: Game, official: Result | None, boards_played: int) -> tuple[int, ...]:
    """With a result that was set, duplicate's unplayed boards count against whoever is last."""
    if official is None or boards_played >= (game.created.fixed_deals or 0):
        return ()
    last = max(official.places)
    return tuple(seat for seat, place in enumerate(official.places) if place == last > 1)


def _boards(game: Game) -> Sequence[tuple[int, ...]]:
    """Points by board. A fine for a deal thrown in counts with the redeal, if that was played."""
    if game.in_person:
        return [row.points for row in official_sheet(game)]
    deal = game.current
    played_out = deal.points is not None and deal.stopped != "thrown_in"
    boards = [(0,) * game.players] * (deal.dealt.board - (not played_out))
    for row in official_sheet(game):
        if row.board <= len(boards):
            both = zip(boards[row.board - 1], row.points, strict=True)
            boards[row.board - 1] = tuple(map(sum, both))
    return boards


def _create(conditions: Conditions, secret: str, deals: tuple[SetDeal, ...]) -> CreateGame:
    return CreateGame(
        at=0,
        by=GAME,
        id="trial",
        tournament="trial",
        ruleset=conditions.ruleset,
        rules_version=conditions.rules_version,
        options=conditions.options,
        secret=secret,
        secret_given=True,
        deals=deals,
        visibility=conditions.visibility,
        venue=conditions.venue,
        rated=conditions.rated,
        turn_seconds=conditions.turn_seconds,
        fixed_deals=conditions.deals_per_round,
        embargo=conditions.format == "duplicate",
    )
