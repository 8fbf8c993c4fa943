"""Passwords that anyone would guess. Judging one can take most of a second, so a worker does it."""

# Lazy, since its word lists would otherwise stay in every serving process.
lazy from zxcvbn import zxcvbn

from projections.names import name_key
from service.runtime.errors import invalid

LOWEST_SCORE = 2  # zxcvbn's: a million guesses or more
JUDGED_LENGTH = 32  # zxcvbn's time grows with the square of the length


def refuse_if_weak(password: str, name: str) -> None:
    own = name_key(name)
    if name_key(password).replace(" ", "") == own.replace(" ", ""):
        raise invalid("password", "it must not be the player's name", "name_as_password")
    own_words = [name, own, own.replace(" ", ""), *own.split(), "triomphe"]
    if zxcvbn(password[:JUDGED_LENGTH], own_words)["score"] < LOWEST_SCORE:
        fault = "it is too common, or too easy to guess. Try a few words that do not go together"
        raise invalid("password", fault, "common_password")
