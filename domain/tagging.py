"""The `type` of an action or an event is its class's name in snake case."""

import re


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()
