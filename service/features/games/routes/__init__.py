"""The routes of rulesets and games."""
