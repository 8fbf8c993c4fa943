"""Standings as a file that a spreadsheet opens with its names intact and runs nothing from."""

import csv
import io
from collections.abc import Mapping
from fractions import Fraction
from unicodedata import normalize

from domain.tournament.outcomes import missed_games
from domain.tournament.state import Tournament
from projections.standings.ranking import standings

FORMULA_SIGNS = ("=", "+", "-", "@")


def standings_csv(state: Tournament, names: Mapping[str, str]) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel reads it as the local code page."""
    players = max((len(entrant.players) for entrant in state.entrants), default=1)
    tie_breaks = [name for name in state.conditions.tie_breaks if name not in ("score", "wins")]
    missed = missed_games(state)
    text = io.StringIO()
    # Quoting all text keeps a name in one cell whichever separator the spreadsheet expects.
    rows = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(
        [
            "rank",
            *["player", "partner", "partner_2"][:players],
            *(["percentage", "matchpoints"] if state.duplicate else ["points"]),
            *["score", "wins", *tie_breaks, "withdrawn"],
            *(f"round_{round_.number}" for round_ in state.rounds),
            *(["missed"] if missed else []),
        ]
    )
    for line in standings(state):
        named = [as_text_cell(names.get(player, player)) for player in line.entrant.players]
        by_round = {outcome.round: rounded(outcome.points) for outcome in line.outcomes}
        rows.writerow(
            [
                line.rank,
                *named + [""] * (players - len(named)),
                *([] if line.percentage is None else [rounded(line.percentage)]),
                *[rounded(line.points), line.score, line.wins],
                *(rounded(line.tie_breaks[name]) for name in tie_breaks),
                "yes" if line.entrant.withdrawn else "no",
                *(by_round.get(round_.number, "") for round_ in state.rounds),
                *([missed[line.entrant.number]] if missed else []),
            ]
        )
    return text.getvalue().encode("utf-8-sig")


def as_text_cell(text: str) -> str:
    """An apostrophe stops a cell being run. Some spreadsheets also run full-width signs."""
    return f"'{text}" if normalize("NFKC", text).lstrip().startswith(FORMULA_SIGNS) else text


def rounded(value: Fraction) -> float:
    return value.numerator if value.denominator == 1 else float(round(value, 2))
