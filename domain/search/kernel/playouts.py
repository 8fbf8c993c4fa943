"""Deals the unseen cards again and again, and plays each deal out by rules of thumb.

In a playout a seat goes by its own hand and the cards that are gone, as a player must.
"""

from domain.cards.deck import RANKS
from domain.rules.phases.layout import layable
from domain.search.kernel import slots as at
from domain.search.kernel.moves import count, is_over, lawful, lowest, play
from domain.search.kernel.slots import Words

SUIT_SIZE = len(RANKS)
JACK = RANKS.index("J")


def redeal(s: Words) -> None:
    """Swaps unseen cards at random, wherever both holders may have the other's."""
    unseen = s[at.UNSEEN_COUNT]
    for one in range(unseen):
        other = _draw(s) * unseen >> 16
        here, there = s[at.HOLDER + one], s[at.HOLDER + other]
        this, that = s[at.UNSEEN + one], s[at.UNSEEN + other]
        if s[at.MAY_HOLD + here] & that and s[at.MAY_HOLD + there] & this:
            s[at.HANDS + here] ^= this ^ that
            s[at.HANDS + there] ^= this ^ that
            s[at.HOLDER + one], s[at.HOLDER + other] = there, here
    s[at.ROOT + at.LEFT] = 0
    for seat in range(at.MOST_SEATS):
        s[at.ROOT + at.LEFT] |= s[at.HANDS + seat]


def play_tricks(t: Words, s: Words, firsts: int, deals: int, totals: Words) -> None:
    """Adds up what our side gains after each of `firsts`. With none, the total goes to slot 0."""
    for _ in range(deals):
        redeal(s)
        luck, cards = s[at.LUCK], firsts if firsts else 1
        while cards:
            first = lowest(cards)
            cards ^= 1 << first
            s[at.LUCK] = luck  # every card meets the same luck
            for seat in range(at.MOST_SEATS):
                s[at.WANTS + seat] = s[at.WANTED + seat]
            f = at.ROOT
            while s[f + at.PLACE] or not is_over(t, s, f):
                card = first if firsts and f == at.ROOT else _sensible(t, s, f)
                totals[first] += play(t, s, f, card)
                f += at.FRAME_SIZE
                if s[f + at.PLACE] == 0:
                    s[at.WANTS + s[f + at.TURN]] -= 1


def play_layout(s: Words, firsts: int, deals: int, totals: Words) -> None:
    """The same for a layout. WANTED marks our seats, and PRIZES holds those not yet won."""
    for _ in range(deals):
        redeal(s)
        luck, cards = s[at.LUCK], firsts if firsts else 1
        while cards:
            first = lowest(cards)
            cards ^= 1 << first
            s[at.LUCK] = luck
            left, seat, place = s[at.ROOT + at.LEFT], s[at.ROOT + at.TURN], 0
            laid, forced = s[at.ROOT + at.TABLE], firsts & 1 << first
            while left:
                hand = s[at.HANDS + seat] & left
                if hand & layable(laid):
                    bit = forced if forced else _to_lay(s, hand, hand & layable(laid))
                    left, laid, forced = left ^ bit, laid | bit, 0
                    if hand == bit:
                        totals[first] += s[at.PRIZES + place] * s[at.WANTED + seat]
                        place += 1
                seat = (seat + 1) % at.MOST_SEATS


def _draw(s: Words) -> int:
    """Sixteen random bits."""
    s[at.LUCK] = (s[at.LUCK] * 1_664_525 + 1_013_904_223) & 0xFFFF_FFFF
    return s[at.LUCK] >> 16


def _sensible(t: Words, s: Words, f: int) -> int:
    cards, luck = lawful(t, s, f), _draw(s)
    chosen, most = lowest(cards), -(1 << 30)
    if cards & (cards - 1) == 0:
        return chosen
    wants = s[at.WANTS + s[f + at.TURN]] > 0
    while cards:
        card = lowest(cards)
        cards ^= 1 << card
        merit = _winning(t, s, f, card) if wants else _ducking(t, s, f, card)
        merit += (luck * (t[at.SUIT + card] % 8191 + 77) >> 9 & 15) >> (1 if s[f + at.PLACE] else 0)
        if merit > most:
            chosen, most = card, merit
    return chosen


def _winning(t: Words, s: Words, f: int, card: int) -> int:
    seat, suit, place = s[f + at.TURN], t[at.SUIT + card], s[f + at.PLACE]
    hand = s[at.HANDS + seat] & s[f + at.LEFT]
    out, is_trump = s[f + at.LEFT] & ~hand, suit == t[at.TRUMPS]
    above = count(out & suit & t[at.BEATERS + card])
    low = count(suit & t[at.BEATERS + card])
    if place == 0:
        if is_trump:
            draws = out & suit != 0 and 2 * count(hand & suit) > count(out & suit)
            return (30 if above == 0 else low) if draws else low - 30
        if above == 0:
            return 40 if count(out & suit) > 2 or not out & t[at.TRUMPS] else 4
        return low - 2 * t[at.WORTH + card]
    best, led, to_come = s[f + at.BEST], s[f + at.LED], t[at.IN_PLAY] - place - 1
    is_friend = t[at.SIDE + seat] >> s[f + at.WINNER] & 1 != 0
    is_safe = is_friend and (to_come == 0 or not out & led & t[at.BEATERS + best])
    thrift = 2 * low - (30 if is_trump and suit != led else 0)
    if is_safe or not t[at.BEATERS + best] >> card & 1:
        return thrift + t[at.WORTH + card] * (3 if is_safe else -6)
    if to_come == 0 or above == 0 or suit != led:
        return 100 + thrift
    if to_come == 1 and above < count(out & suit & t[at.BEATERS + best]):
        return 60 - 4 * above
    return thrift - 6 * t[at.WORTH + card]


def _ducking(t: Words, s: Words, f: int, card: int) -> int:
    seat, suit, place = s[f + at.TURN], t[at.SUIT + card], s[f + at.PLACE]
    hand = s[at.HANDS + seat] & s[f + at.LEFT]
    out, cost = s[f + at.LEFT] & ~hand & suit, min(-t[at.WORTH + card], 60)
    above, below = count(out & t[at.BEATERS + card]), count(out & ~t[at.BEATERS + card])
    height = 40 * below // (above + below) if below else 0
    if place == 0:
        return (-height if above else -80) - cost // 2 - 2 * count(hand & suit)
    if not t[at.BEATERS + s[f + at.BEST]] >> card & 1:
        is_friend = t[at.SIDE + seat] >> s[f + at.WINNER] & 1 != 0
        return 200 + height + (-cost if is_friend else cost) - 3 * count(hand & suit)
    if place + 1 == t[at.IN_PLAY] or above == 0:
        return height - 2 * cost - 40
    return -height - cost


def _to_lay(s: Words, hand: int, cards: int) -> int:
    """Opens the way for the hand's own cards, and holds back what helps only the others."""
    chosen, most = 0, -(1 << 30)
    while cards:
        card = lowest(cards)
        bit, rank = 1 << card, card % SUIT_SIZE
        cards ^= bit
        merit, ace = _draw(s) & 7, bit >> rank
        if rank <= JACK:
            beyond = bit - ace
            mine = hand & beyond
            on_the_way = beyond & -(mine & -mine)
            merit += 30 * count(on_the_way & ~hand) - count(beyond ^ on_the_way) * (
                3 if mine else 10
            )
        if rank >= JACK:
            beyond = (ace << SUIT_SIZE) - 2 * bit
            mine = hand & beyond
            on_the_way = beyond & ((2 << lowest(mine)) - 1) if mine else 0
            merit += 30 * count(on_the_way & ~hand) - count(beyond ^ on_the_way) * (
                3 if mine else 10
            )
        if merit > most:
            chosen, most = bit, merit
    return chosen
