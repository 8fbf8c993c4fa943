"""Settles a tournament's conditions of play, or refuses those that cannot work."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct, field
from msgspec.structs import asdict

from domain.events.game import OptionValues, Venue, Visibility
from domain.refusal import RefusedError
from domain.rulesets import find_ruleset
from domain.tournament.events import Conditions, Fill, Format, Partnerships, Seeding, TieBreak
from domain.tournament.tables import check_tables_can_be_made

USUAL_TIE_BREAKS: dict[Format, tuple[TieBreak, ...]] = {
    "round_robin": ("head_to_head", "sonneborn_berger", "score"),
    "swiss": ("buchholz", "score"),
    "duplicate": (),
    "knockout": (),
}
USUAL_TURN_SECONDS = 60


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
    auto_advance: bool | None = None
    break_seconds: int = 0
    venue: Venue = "online"
    visibility: Visibility = "public"
    seeding: Seeding | None = None
    round_minutes: int | None = None
    broadcast: bool = False
    broadcast_delay: int = 0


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
    knockout, in_person = asked.format == "knockout", asked.venue == "in_person"
    if knockout and (asked.rounds or asked.partnerships == "rotating"):
        raise _invalid(
            "A knockout lasts until its final, in fixed `partnerships`: set no `rounds`."
        )
    if asked.broadcast and in_person:
        raise _invalid("With real cards there are no hands to `broadcast`.")
    if asked.seeding and not knockout:
        raise _invalid("`seeding` is for a knockout.")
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
        fill="byes" if in_person else asked.fill,
        turn_seconds=None if in_person else asked.turn_seconds,
        rated=asked.rated and asked.visibility == "public",
        auto_advance=not in_person if asked.auto_advance is None else asked.auto_advance,
        break_seconds=asked.break_seconds,
        venue=asked.venue,
        visibility=asked.visibility,
        seeding=asked.seeding or ("entry_order" if knockout else None),
        round_minutes=asked.round_minutes,
        broadcast=asked.broadcast,
        broadcast_delay=asked.broadcast_delay,
    )
    check_tables_can_be_made(conditions)
    return conditions


def amended(old: Conditions, changes: Mapping[str, Any]) -> Conditions:
    """What merely followed from a condition that changes is settled afresh."""
    ruleset = find_ruleset(old.ruleset, old.rules_version)
    usual = ruleset.settle({}, tournament=True, deals=old.deals_per_round)
    kept = {
        name: value for name, value in asdict(old).items() if name in Proposal.__struct_fields__
    }
    kept["options"] = {name: value for name, value in old.options.items() if value != usual[name]}
    if old.partnerships == "fixed":
        del kept["partnerships"]
    if old.tie_breaks == USUAL_TIE_BREAKS[old.format]:
        del kept["tie_breaks"]
    changed = {name for name, value in changes.items() if value != getattr(old, name)}
    if "ruleset" in changed:
        kept |= {"options": {}, "partnerships": None}
    if "format" in changed:
        kept |= {"rounds": None, "deals_per_round": None, "seeding": None}
    if "venue" in changed:
        kept |= {"fill": "bots", "turn_seconds": USUAL_TURN_SECONDS, "broadcast": False}
        # Real cards wait for the organiser, who can say otherwise in the same change.
        if old.venue == "online":
            kept["auto_advance"] = None
    if "visibility" in changed:
        kept["rated"] = True
    return settle(Proposal(**kept | dict(changes)))


def _invalid(detail: str) -> RefusedError:
    return RefusedError("invalid_request", detail)
