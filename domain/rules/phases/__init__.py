"""The steps of a deal, from which rulesets are put together."""
