"""Alpha-beta with all cards open. It asks "can our side gain so much?" until the bounds meet."""

from domain.search.kernel import slots as at
from domain.search.kernel.memo import FAR, describe, recall, remember
from domain.search.kernel.moves import count, is_over, lawful, lowest, play, upwards
from domain.search.kernel.ordering import likeliest, rate
from domain.search.kernel.shortcuts import cashes, ducks_the_rest
from domain.search.kernel.slots import Numbers


def solve(t: Numbers, s: Numbers, memo: Numbers, first: int, guess: int) -> int:
    """What our side gains from here on, if the next card is one of `first`.

    It means nothing if the budget is below zero afterwards.
    """
    least, most = -FAR, FAR
    while least < most and s[at.BUDGET] >= 0:
        goal = max(guess, least + 1)
        guess = _bound(t, s, memo, first, goal)
        if guess >= goal:
            least = guess
        else:
            most = guess
    return guess


def _bound(t: Numbers, s: Numbers, memo: Numbers, first: int, goal: int) -> int:
    """A lower bound that reaches the goal, or an upper bound that falls short of it."""
    f = at.ROOT
    s[f + at.GOAL], s[f + at.FIXED] = goal, _fixed(t, s[f + at.LEFT] | s[f + at.TABLE])
    _open(t, s, f, first)
    while s[at.BUDGET] >= 0:
        if s[f + at.TO_TRY]:
            s[at.BUDGET] -= 1
            g = f + at.FRAME_SIZE
            s[f + at.CARD] = likeliest(s, f)
            s[f + at.GAIN] = play(t, s, f, s[f + at.CARD])
            s[g + at.GOAL], s[g + at.FIXED] = s[f + at.GOAL] - s[f + at.GAIN], s[f + at.FIXED]
            if s[g + at.PLACE] or not _is_settled(t, s, memo, g):
                f = g
                _open(t, s, f, lawful(t, s, f))
                continue
        elif f == at.ROOT:
            break
        else:
            if s[f + at.PLACE] == 0:
                remember(t, s, memo, f)
            f -= at.FRAME_SIZE
        _take_back(t, s, f)
    return s[at.ROOT + at.BOUND]


def _open(t: Numbers, s: Numbers, f: int, cards: int) -> None:
    s[f + at.TO_TRY], s[f + at.RELEVANT] = cards, 0
    s[f + at.BOUND] = -FAR if t[at.OURS] >> s[f + at.TURN] & 1 else FAR
    rate(t, s, f)


def _fixed(t: Numbers, cards: int) -> int:
    fixed, special = t[at.RANKED], t[at.SPECIAL] & cards
    while special & ~fixed:
        fixed |= upwards(t, lowest(special & ~fixed))
    return fixed


def _is_settled(t: Numbers, s: Numbers, memo: Numbers, f: int) -> bool:
    """Between tricks: whether the frame's bound can be had with no search."""
    left = s[f + at.LEFT]
    tricks = count(s[at.HANDS + s[f + at.TURN]] & left)
    s[f + at.FIXED] = s[f + at.RELEVANT] = _fixed(t, left)
    if is_over(t, s, f):
        s[f + at.BOUND] = tricks * t[at.UNPLAYED_GAIN]
        return True
    least, most, steps = 0, 0, 0
    for more in range(min(tricks, t[at.LAST_TRICKS])):
        steps += t[at.STEP + s[f + at.WON] + more]
        least, most = min(least, steps), max(most, steps)
    for number in range(t[at.KIND_COUNT]):
        kind = at.KINDS + number * at.KIND_SIZE
        least += t[kind + at.LEAST_GAIN] * count(left & t[kind + at.MEMBERS])
        most += t[kind + at.MOST_GAIN] * count(left & t[kind + at.MEMBERS])
    if least >= s[f + at.GOAL] or most < s[f + at.GOAL]:
        s[f + at.BOUND] = least if least >= s[f + at.GOAL] else most
        return True
    if t[at.CAN_CASH] and cashes(t, s, f, 1, s[f + at.GOAL]):
        s[f + at.BOUND] = s[f + at.GOAL]
        return True
    if t[at.CAN_CASH] and cashes(t, s, f, 0, tricks - s[f + at.GOAL] + 1):
        s[f + at.BOUND] = s[f + at.GOAL] - 1
        return True
    if t[at.CAN_DUCK_OUT] and s[f + at.GOAL] <= 0 and ducks_the_rest(t, s, f):
        s[f + at.BOUND] = 0
        return True
    describe(t, s, memo, f)
    return recall(t, s, memo, f)


def _take_back(t: Numbers, s: Numbers, f: int) -> None:
    """Takes in the bound of the card just tried, and strikes out the cards that are no better."""
    g, card, seat = f + at.FRAME_SIZE, s[f + at.CARD], s[f + at.TURN]
    bound, relevant = s[f + at.GAIN] + s[g + at.BOUND], s[g + at.RELEVANT] | s[f + at.FIXED]
    best, is_ours = s[g + at.BEST], t[at.OURS] >> seat & 1 != 0
    if s[g + at.PLACE] == 0 and count((s[f + at.TABLE] | 1 << card) & t[at.SUIT + best]) > 1:
        relevant |= upwards(t, best)
    if (bound >= s[f + at.GOAL]) == is_ours:
        s[f + at.BOUND], s[f + at.RELEVANT] = bound, relevant
        s[f + at.TO_TRY], s[f + at.REFUTER] = 0, card
        return
    s[f + at.BOUND] = max(bound, s[f + at.BOUND]) if is_ours else min(bound, s[f + at.BOUND])
    suit = t[at.SUIT + card]
    live, own = (s[f + at.LEFT] | s[f + at.TABLE]) & suit, s[at.HANDS + seat] & s[f + at.LEFT]
    equals = _touching(live, own & t[at.ALIKE + card], card)
    if equals & relevant:
        relevant |= upwards(t, lowest(equals))
        s[f + at.TO_TRY] &= ~equals
    else:
        s[f + at.TO_TRY] &= ~(suit & ~relevant)
    s[f + at.RELEVANT] |= relevant


def _touching(live: int, own: int, card: int) -> int:
    """Those of `own` with no other live card between them and this card."""
    others, up_to = live & ~own, (1 << card) - 1
    cards = live & own
    if others & up_to:
        cards &= -(1 << lowest(others & up_to))
    after = others & ~up_to
    return cards & ((after & -after) - 1)
