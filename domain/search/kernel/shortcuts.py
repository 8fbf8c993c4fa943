"""What is plain between tricks with no search. Each marks the ranks that it relied on."""

from domain.search.kernel import slots as at
from domain.search.kernel.moves import count, lowest, upwards
from domain.search.kernel.slots import Numbers


def cashes(t: Numbers, s: Numbers, f: int, ours: int, wanted: int) -> bool:
    """Whether one seat, of our side or of the other, has so many top cards to take tricks with."""
    left, seat, trumps = s[f + at.LEFT], s[f + at.TURN], t[at.TRUMPS]
    suits = left
    if t[at.OURS] >> seat & 1 != ours:  # top trumps win without the lead
        suits, top = trumps, left & trumps & -(left & trumps)
        for _ in range(t[at.IN_PLAY] - 1):
            seat = seat if s[at.HANDS + seat] & top else t[at.NEXT + seat]
        if t[at.OURS] >> seat & 1 != ours:
            return False
    hand, relevant = s[at.HANDS + seat] & left, 0
    for number in range(4):
        suit = t[at.SUITS + number]
        others = left & suit & ~hand
        tops, other = hand & suits & suit & ((others & -others) - 1), seat
        rounds = min(count(tops), wanted)
        for _ in range(t[at.IN_PLAY] - 1):
            other = t[at.NEXT + other]
            if suit != trumps and s[at.HANDS + other] & left & trumps:
                rounds = min(rounds, count(s[at.HANDS + other] & left & suit))
        wanted -= rounds
        for _ in range(rounds if others else 0):
            relevant |= upwards(t, lowest(tops & -tops))
            tops &= tops - 1
    if wanted == 0:
        s[f + at.RELEVANT] |= relevant
    return wanted == 0


def ducks_the_rest(t: Numbers, s: Numbers, f: int) -> bool:
    """Whether our seat has a lower card for each lead that the others can make."""
    seat, relevant = lowest(t[at.OURS]), 0
    if seat == s[f + at.TURN]:
        return False
    for number in range(4):
        cards = s[f + at.LEFT] & t[at.SUITS + number]
        own, theirs = cards & s[at.HANDS + seat], cards & ~s[at.HANDS + seat]
        while own and theirs:
            if lowest(own) < lowest(theirs):
                return False
            relevant |= upwards(t, lowest(theirs))
            own, theirs = own ^ 1 << lowest(own), theirs ^ 1 << lowest(theirs)
    s[f + at.RELEVANT] |= relevant
    return True
