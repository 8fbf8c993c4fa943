"""Games for the pages to show."""

from tests.harness import ME, play_out

RANKS = "AKQJT98765432"


def deal(*hands, **more):
    """Seat 0 is eldest."""
    return {"dealer": len(hands) - 1, "hands": [hand.split() for hand in hands], **more}


def suit(letter, ranks=RANKS):
    return " ".join(rank + letter for rank in ranks)


# A suit each, but seats 0 and 1 have swapped their twos. So seat 1 must follow a spade with one.
SUITS = (suit("S", RANKS[:-1]) + " 2H", suit("H", RANKS[:-1]) + " 2S", suit("D"), suit("C"))


def trumps(host, seats=(ME,) * 4, options=None, **body):
    """A game of one deal, in which clubs are trumps."""
    deals = [deal(*SUITS, trump="C")]
    options = {"hands": 1} | (options or {})
    return host.create("trumps", seats=seats, options=options, deals=deals, **body)["id"]


def play(player, game, *cards):
    for card in cards:
        reply = player.act(game, {"type": "play", "card": card})
    return reply["view"]


def finished_trumps(host):
    game = trumps(host)
    play(host, game, "AS", "2S", "2D", "2C")
    play_out(game, [host])
    return game


def seqs_of(events, kind):
    return [event["seq"] for event in events if event["data"]["type"] == kind]
