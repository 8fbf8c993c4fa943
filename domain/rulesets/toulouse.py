"""The Triomphe of Toulouse: partners sit side by side, with each other's hands in view."""

from domain.rules.customs.partners import ShowingPartner, Signalling
from domain.rules.ruleset import Ruleset
from domain.rulesets.triomphe import CommonTriompheOptions, triomphe_rules

TOULOUSE = Ruleset(
    key="triomphe-toulouse",
    name="Triomphe de Toulouse",
    family="triomphe",
    summary="Triomphe without robbing. Partners sit together, see each other's hands and signal.",
    options=CommonTriompheOptions,
    rules=lambda options: triomphe_rules(
        options, sides=(0, 0, 1, 1), before_play=(ShowingPartner(),), customs=(Signalling(),)
    ),
)
