"""Why a game's sides are placed as they are, in words."""

from domain.language.words import Words, say, say_count
from domain.state.results import GameEnding


def ending_words(ending: GameEnding) -> list[Words]:
    """Nothing for a game that was played out, since its places follow its scores."""
    also = ending_words(GameEnding("left", ending.also_left)) if ending.also_left else []
    seats, n = ending.seats, len(ending.seats)
    match ending.reason:
        case "played_out":
            return []
        case "void":
            words = say("Void, by a director's ruling.")
        case "set_by_director":
            words = say("A director set the result.")
        case "resigned":
            words = say("{seats} resigned, and is placed last.", seats=seats)
        case "revoke":
            words = say("{seats} revoked, and is placed last.", seats=seats)
        case "left":
            words = say_count(
                "{seats} left, and is placed last.",
                "{seats} left, and are placed last.",
                n,
                seats=seats,
            )
        case "forfeit":
            words = say_count(
                "{seats} forfeited, and is placed last.",
                "{seats} forfeited, and are placed last.",
                n,
                seats=seats,
            )
    return [words, *also]
