"""What may be played and what follows from it. `t` is the tables, `s` the state, `f` a frame."""

from domain.rules import duty
from domain.search.kernel import slots as at
from domain.search.kernel.slots import Numbers


def count(cards: int) -> int:
    return cards.bit_count()


def lowest(cards: int) -> int:
    """The last bit: of cards of one suit, the lowest in rank."""
    return cards.bit_length() - 1


def upwards(t: Numbers, card: int) -> int:
    """That card, and all above it in its suit."""
    return t[at.SUIT + card] & ((2 << card) - 1)


def lawful(t: Numbers, s: Numbers, f: int) -> int:
    hand, led = s[at.HANDS + s[f + at.TURN]] & s[f + at.LEFT], s[f + at.LED]
    cards = hand & led if hand & led else hand
    beaters = t[at.BEATERS + s[f + at.BEST]] if led else 0
    for number in range(t[at.DEMAND_COUNT]):
        demand = at.DEMANDS + number * at.DEMAND_SIZE
        if t[demand + at.LAPSES] & ~(s[f + at.LEFT] | s[f + at.TABLE]):
            continue
        named = beaters if t[demand + at.DEMANDED] == at.THE_BEATERS else t[demand + at.DEMANDED]
        if not led:
            now = duty.ON_LEAD
        elif not hand & led:
            now = duty.WHEN_VOID | (duty.WHEN_VOID_AND_ABLE_TO_WIN if hand & beaters else 0)
        elif hand & led & named & ~beaters:
            now = duty.WHEN_FOLLOWING | duty.WHEN_ONE_WOULD_FOLLOW_AND_LOSE
        else:
            now = duty.WHEN_FOLLOWING
        if t[demand + at.WHEN] & now and cards & named:
            cards &= named
    return cards


def play(t: Numbers, s: Numbers, f: int, card: int) -> int:
    """Fills the next frame. Gives what our side gains, if that completes a trick."""
    g, bit, seat = f + at.FRAME_SIZE, 1 << card, s[f + at.TURN]
    place, table = s[f + at.PLACE], s[f + at.TABLE] | bit
    leader = s[f + at.LEADER] if place else seat
    takes = place == 0 or t[at.BEATERS + s[f + at.BEST]] & bit != 0
    winner = seat if takes else s[f + at.WINNER]
    s[g + at.LEFT], s[g + at.WON] = s[f + at.LEFT] & ~bit, s[f + at.WON]
    s[g + at.BEST], s[g + at.WINNER] = card if takes else s[f + at.BEST], winner
    if place + 1 < t[at.IN_PLAY]:
        s[g + at.TABLE], s[g + at.PLACE], s[g + at.TURN] = table, place + 1, t[at.NEXT + seat]
        s[g + at.LEADER], s[g + at.LED] = leader, s[f + at.LED] if place else t[at.SUIT + card]
        return 0
    s[g + at.TABLE], s[g + at.PLACE], s[g + at.TURN], s[g + at.LED] = 0, 0, winner, 0
    gain = 0
    for number in range(t[at.KIND_COUNT]):
        kind = at.KINDS + number * at.KIND_SIZE
        each = t[kind + at.GAINS + winner * at.MOST_SEATS + leader]
        gain += each * count(table & t[kind + at.MEMBERS])
    if t[at.OURS] >> winner & 1:
        s[g + at.WON] += 1
        if count(s[at.HANDS + winner] & s[g + at.LEFT]) < t[at.LAST_TRICKS]:
            gain += t[at.STEP + s[f + at.WON]]
    return gain


def is_over(t: Numbers, s: Numbers, f: int) -> bool:
    """Asked between tricks."""
    return s[f + at.LEFT] & (t[at.UNTIL] if t[at.UNTIL] else -1) == 0
