"""Settles a tournament's conditions of play, or refuses those that cannot work."""

from collections.abc import Sequence

from msgspec import Struct, field

from domain.events.game import OptionValues
from domain.refusal import RefusedError
from domain.rulesets import find_ruleset
from domain.tournament.events import Conditions, Fill, Format, Partnerships, TieBreak
from domain.tournament.tables import try_out

USUAL_TIE_BREAKS: dict[Format, tuple[TieBreak, ...]] = {
    "round_robin": ("head_to_head", "sonneborn_berger", "score"),
    "swiss": ("buchholz", "score"),
    "duplicate": (),
}


class Proposal(Struct, frozen=True, kw_only=True):
    """What an organiser asks for. None is whatever is usual."""

    ruleset: str
    format: Format
    options: OptionValues = field(default_factory=dict)
    partnerships: Partnerships | None = None
    rounds: int | None = None
    deals_per_round: int | None = None
    tie_breaks: Sequence[TieBreak] | None = None
    fill: Fill = "bots"
    turn_seconds: int | None = None
    rated: bool = True
    auto_advance: bool = True
    break_seconds: int = 0


def settle(asked: Proposal) -> Conditions:
    """Raises RefusedError."""
    ruleset, duplicate = find_ruleset(asked.ruleset), asked.format == "duplicate"
    deals = asked.deals_per_round
    if deals and not duplicate:
        raise _invalid("`deals_per_round` is for duplicate. Set a game's length in `options`.")
    options = ruleset.settle(asked.options, tournament=True, deals=deals)
    rules = ruleset.rules_for(options)
    if duplicate and not (deals := deals or rules.ending.boards):
        raise _invalid("Duplicate needs `deals_per_round`.")
    has_partners = len(set(rules.sides)) < len(rules.sides)
    if asked.partnerships and not has_partners:
        raise _invalid("With these options each plays alone, so leave `partnerships` out.")
    tie_breaks = USUAL_TIE_BREAKS[asked.format] if asked.tie_breaks is None else asked.tie_breaks
    if len(set(tie_breaks)) < len(tie_breaks):
        raise _invalid("`tie_breaks` names one of them twice.")
    conditions = Conditions(
        ruleset=ruleset.key,
        rules_version=ruleset.version,
        options=ruleset.settle(asked.options, tournament=True, deals=deals),
        sides=tuple(rules.sides),
        format=asked.format,
        partnerships=asked.partnerships or ("fixed" if has_partners else None),
        rounds=asked.rounds or (1 if duplicate else None),
        deals_per_round=deals,
        tie_breaks=tuple(tie_breaks),
        fill=asked.fill,
        turn_seconds=asked.turn_seconds,
        rated=asked.rated,
        auto_advance=asked.auto_advance,
        break_seconds=asked.break_seconds,
    )
    try_out(conditions)
    return conditions


def _invalid(detail: str) -> RefusedError:
    return RefusedError("invalid_request", detail)
