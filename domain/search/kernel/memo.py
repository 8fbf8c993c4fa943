"""Remembers bounds for whole classes of positions between tricks.

A bound holds wherever each seat has the same number of each suit, and the same seats hold the
cards whose ranks mattered to it. Ranks are counted among the cards that are left.
"""

from domain.search.kernel import slots as at
from domain.search.kernel.moves import count, lowest, upwards
from domain.search.kernel.slots import Numbers

FAR = 1 << 40
ENTRIES_A_CARD = 8
"""Looking through so many costs as much of the budget as trying a card."""


def describe(t: Numbers, s: Numbers, memo: Numbers, f: int) -> None:
    """Three planes spell the holder of each card, and a fourth marks the special ones."""
    left, seat, special = s[f + at.LEFT], s[f + at.TURN], t[at.SPECIAL] & s[f + at.LEFT]
    shape, ones, twos, fours = count(s[at.HANDS + seat] & left), 0, 0, 0
    for _ in range(t[at.IN_PLAY]):
        hand = s[at.HANDS + seat] & left
        for suit in range(3):
            shape = shape * t[at.RADIX] + count(hand & t[at.SUITS + suit])
        ones |= hand if seat & 1 else 0
        twos |= hand if seat & 2 else 0
        fours |= hand if seat & 4 else 0
        seat = t[at.NEXT + seat]
    first, second, third, marks = 0, 0, 0, 0
    for suit in range(4):
        members = t[at.SUITS + suit]
        cards, slot = left & members, members & -members
        while cards:
            bit = cards & -cards
            first |= slot if ones & bit else 0
            second |= slot if twos & bit else 0
            third |= slot if fours & bit else 0
            marks |= slot if special & bit else 0
            cards, slot = cards ^ bit, slot << 1
    label = special | seat << 52 | s[f + at.WON] * t[at.UNEVEN] << 55
    s[f + at.SHAPE], s[f + at.LABEL] = shape, label
    s[f + at.PLANES], s[f + at.PLANES + 1] = first, second
    s[f + at.PLANES + 2], s[f + at.PLANES + 3] = third, marks
    mixed = shape % 1_000_000_007 * 8191 + label % 998_244_353 * 127 + marks % 1_000_003
    s[f + at.CHAIN] = at.CHAINS + mixed % memo[at.CHAIN_COUNT]


def recall(t: Numbers, s: Numbers, memo: Numbers, f: int) -> bool:
    """Whether a bound is known that settles the frame's goal. If so, it is put in the frame."""
    chain, goal = s[f + at.CHAIN], s[f + at.GOAL]
    before, entry, seen = chain, memo[chain], 0
    while entry:
        differing = 0
        for plane in range(4):
            differing |= memo[entry + at.ITS_PLANES + plane] ^ s[f + at.PLANES + plane]
        if (
            differing & memo[entry + at.ITS_MASK] == 0
            and (memo[entry + at.AT_LEAST] >= goal or memo[entry + at.AT_MOST] < goal)
            and memo[entry + at.ITS_SHAPE] == s[f + at.SHAPE]
            and memo[entry + at.ITS_LABEL] == s[f + at.LABEL]
        ):
            break
        before, entry, seen = entry, memo[entry + at.LATER], seen + 1
    s[at.BUDGET] -= seen // ENTRIES_A_CARD
    if not entry:
        return False
    memo[before] = memo[entry + at.LATER]  # to the front: it is likely to be wanted again
    memo[entry + at.LATER] = memo[chain]
    memo[chain] = entry
    least, relevant = memo[entry + at.AT_LEAST], 0
    for suit in range(4):
        cards = s[f + at.LEFT] & t[at.SUITS + suit]
        mattered = count(memo[entry + at.ITS_MASK] & t[at.SUITS + suit])
        for _ in range(mattered - 1):
            cards &= cards - 1
        if mattered:
            relevant |= upwards(t, lowest(cards & -cards))
    s[f + at.BOUND] = least if least >= goal else memo[entry + at.AT_MOST]
    s[f + at.RELEVANT] = relevant
    return True


def remember(t: Numbers, s: Numbers, memo: Numbers, f: int) -> None:
    if memo[at.FREE] + at.ENTRY_SIZE > memo[at.END]:
        for chain in range(memo[at.CHAIN_COUNT]):
            memo[at.CHAINS + chain] = 0
        memo[at.FREE] = at.CHAINS + memo[at.CHAIN_COUNT]
    mask = 0
    for suit in range(4):
        members = t[at.SUITS + suit]
        top = members & -members
        mask |= (top << count(s[f + at.RELEVANT] & s[f + at.LEFT] & members)) - top
    entry, bound = memo[at.FREE], s[f + at.BOUND]
    memo[at.FREE] += at.ENTRY_SIZE
    memo[entry + at.LATER] = memo[s[f + at.CHAIN]]
    memo[s[f + at.CHAIN]] = entry
    memo[entry + at.ITS_SHAPE], memo[entry + at.ITS_LABEL] = s[f + at.SHAPE], s[f + at.LABEL]
    memo[entry + at.ITS_MASK] = mask
    memo[entry + at.AT_LEAST] = bound if bound >= s[f + at.GOAL] else -FAR
    memo[entry + at.AT_MOST] = FAR if bound >= s[f + at.GOAL] else bound
    for plane in range(4):
        memo[entry + at.ITS_PLANES + plane] = s[f + at.PLANES + plane]
