"""The list of games. A new one is a module here and a line below."""

from typing import Any

from domain.refusal import RefusedError
from domain.rules.ruleset import Ruleset
from domain.rulesets import (
    auvergne,
    bete,
    bourre,
    english_triumph,
    french_ruff,
    king,
    lenturlu,
    loo,
    mouche,
    toulouse,
    triomphe,
    triunfo,
    trix,
    trumpfspiel,
    trumps,
    trumps_bid,
)

_CURRENT: tuple[Ruleset[Any], ...] = (
    trumps.TRUMPS,
    trumps.TRUMPS_INDIVIDUAL,
    trumps_bid.TRUMPS_BID,
    trix.TRIX,
    trix.TRIX_COMPLEX,
    king.KING,
    triomphe.TRIOMPHE,
    toulouse.TOULOUSE,
    french_ruff.FRENCH_RUFF,
    triunfo.TRIUNFO,
    english_triumph.ENGLISH_TRIUMPH,
    trumpfspiel.TRUMPFSPIEL,
    auvergne.AUVERGNE,
    bete.BETE,
    lenturlu.LENTURLU,
    mouche.MOUCHE,
    loo.LOO,
    bourre.BOURRE,
)

# When a rule is corrected, the ruleset as it was moves here, so that its games still verify.
_SUPERSEDED: tuple[Ruleset[Any], ...] = (trix.TRIX_1, trix.TRIX_COMPLEX_1)

RULESETS = {ruleset.key: ruleset for ruleset in _CURRENT}
_BY_VERSION = {(ruleset.key, ruleset.version): ruleset for ruleset in _CURRENT + _SUPERSEDED}


def find_ruleset(key: str, version: int | None = None) -> Ruleset[Any]:
    if key not in RULESETS:
        detail = f"There is no ruleset `{key}`. Set `ruleset` to one of: {', '.join(RULESETS)}."
        raise RefusedError("invalid_request", detail)
    if version is None:
        return RULESETS[key]
    if (key, version) not in _BY_VERSION:
        detail = f"Version {version} of the rules of `{key}` needs a newer Triomphe."
        raise RefusedError("invalid_request", detail)
    return _BY_VERSION[key, version]
