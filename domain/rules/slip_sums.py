"""What the points of all sides add up to, in a game whose contracts fix that."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.events.slips import Slip
from domain.rules.phases.contracts import ChoosingContract
from domain.rules.slip_forms import form_for, phase_of, takes_facts
from domain.rules.slip_scoring import points_of
from domain.state.game import Game, SheetRow


def sum_of(game: Game, points: Sequence[int]) -> int:
    """Partners each show their side's points, which count once."""
    return sum(dict(zip(game.rules.sides, points, strict=True)).values())


def contract_sum(game: Game, contract: str | None) -> int | None:
    """Found by scoring a deal in which the first seat takes everything."""
    if contract is None or not takes_facts(game) or (form := form_for(game, contract)).bids:
        return None
    others = (0,) * (game.players - 1)
    slip = Slip(
        deal=1,
        contract=contract,
        declarer=0,
        tricks=(form.tricks, *others) if form.tricks else (),
        counts=(form.counts, *others) if form.counts else (),
        taken=dict.fromkeys(form.taken, 0),
        out=tuple(range(game.players)) if form.out else (),
    )
    return sum_of(game, points_of(game, slip))


def game_sum(game: Game) -> int | None:
    """Found by choosing contracts to the end, since a whole game plays them all."""
    choosing, boards = phase_of(game, ChoosingContract), game.rules.ending.boards
    if choosing is None or boards is None:
        return None
    sums = {contract: contract_sum(game, contract) for contract in choosing.contracts}
    sheet: tuple[SheetRow, ...] = ()
    total = 0
    for number in range(1, boards + 1):
        declarer = choosing.declarer(0, number - 1, game.players)
        contract = choosing.choices(replace(game, sheet=sheet), declarer)[0]
        if (more := sums.get(contract)) is None:
            return None
        total += more
        sheet += (SheetRow(number, number, 0, declarer, contract, None, ()),)
    return total
