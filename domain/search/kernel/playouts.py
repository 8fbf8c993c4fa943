"""Deals the unseen cards again and again, and plays each deal out by habit.

In a playout a seat goes by its own hand and the cards that are gone, as a player must.
"""

from domain.cards.deck import RANKS
from domain.rules.phases.layout import layable
from domain.search.kernel import slots as at
from domain.search.kernel.moves import count, is_over, lawful, lowest, play
from domain.search.kernel.slots import Numbers

SUIT_SIZE = len(RANKS)
JACK = RANKS.index("J")


def redeal(s: Numbers) -> None:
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


def play_tricks(t: Numbers, s: Numbers, firsts: int, deals: int, totals: Numbers) -> None:
    """Adds up what our side gains after each of `firsts`. With none, the total goes to slot 0."""
    for _ in range(deals):
        redeal(s)
        seed, cards = s[at.SEED], firsts if firsts else 1
        while cards:
            first = lowest(cards)
            cards ^= 1 << first
            s[at.SEED] = seed  # every card meets the same chances
            for seat in range(at.MOST_SEATS):
                s[at.WANTS + seat] = s[at.WANTED + seat]
                s[at.MIGHT_HOLD + seat] = s[at.MAY_HOLD + seat] | s[at.HANDS + seat]
            f = at.ROOT
            while s[f + at.PLACE] or not is_over(t, s, f):
                card = first if firsts and f == at.ROOT else _by_habit(t, s, f)
                if t[at.SUIT + card] != s[f + at.LED]:
                    s[at.MIGHT_HOLD + s[f + at.TURN]] &= ~s[f + at.LED]
                totals[first] += play(t, s, f, card)
                f += at.FRAME_SIZE
                if s[f + at.PLACE] == 0:
                    s[at.WANTS + s[f + at.TURN]] -= 1
        s[at.SEED] = seed


def play_layout(s: Numbers, firsts: int, deals: int, totals: Numbers) -> None:
    """The same for a layout. WANTED marks our seats, and PRIZES holds those not yet won."""
    for _ in range(deals):
        redeal(s)
        seed, cards = s[at.SEED], firsts if firsts else 1
        while cards:
            first = lowest(cards)
            cards ^= 1 << first
            s[at.SEED] = seed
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


def _draw(s: Numbers) -> int:
    """Sixteen random bits."""
    s[at.SEED] = (s[at.SEED] * 1_664_525 + 1_013_904_223) & 0xFFFF_FFFF
    return s[at.SEED] >> 16


def _by_habit(t: Numbers, s: Numbers, f: int) -> int:
    """The lawful card whose traits weigh most, by the habits for the situation."""
    cards, seed = lawful(t, s, f), _draw(s)
    chosen, most = lowest(cards), -(1 << 30)
    if cards & (cards - 1) == 0:
        return chosen
    seat, led, to_come = s[f + at.TURN], s[f + at.LED], t[at.IN_PLAY] - s[f + at.PLACE] - 1
    habits = at.OUR_HABITS if t[at.OURS] >> seat & 1 else at.THEIR_HABITS
    habits += 0 if s[at.WANTS + seat] > 0 else at.HABITS_SIZE
    hand, out = s[at.HANDS + seat] & s[f + at.LEFT], s[f + at.LEFT] & ~s[at.HANDS + seat]
    beaters = t[at.BEATERS + s[f + at.BEST]] if led else -1
    is_friend = t[at.SIDE + seat] >> s[f + at.WINNER] & 1
    while cards:
        suit = t[at.SUIT + lowest(cards)]
        is_trump, asked = 1 if suit == t[at.TRUMPS] else 0, led if led else suit
        way = 0 if suit == led else 2 - is_trump
        situation = 2 + 6 * min(to_come, 2) + 3 * is_friend + way if led else is_trump
        habit, later, rival_void, helped = habits + situation * at.TRAITS, seat, 0, 0
        for _ in range(to_come):
            later = t[at.NEXT + later]
            if not s[at.MIGHT_HOLD + later] & out & asked:
                if t[at.SIDE + seat] >> later & 1:
                    helped = 1
                else:
                    rival_void = 1
        if led:
            helped = 0 if out & led & beaters else 1  # what is winning cannot be overtaken
        of_suit = t[habit + at.OWN_LENGTH] * count(hand & suit)
        of_suit += t[habit + at.OUTSTANDING] * count(out & suit)
        of_taking = t[habit + at.TAKES] + t[habit + at.TAKES_RIVAL_VOID] * rival_void
        of_taking += t[habit + at.TAKES_HELPED] * helped
        while cards & suit:
            card = lowest(cards)
            cards ^= 1 << card
            higher = t[at.BEATERS + card]
            above, below = count(out & suit & higher), out & suit & ~higher
            stake = min(-t[at.WORTH + card], 60) // 10 if t[at.DUCKING] else t[at.WORTH + card]
            merit = of_suit + t[habit + at.OUT_BELOW] * count(below)
            merit += t[habit + at.OWN_ABOVE] * count(hand & suit & higher)
            merit += t[habit + at.SPECIAL_BELOW] * count(below & t[at.SPECIAL])
            merit += 0 if above else t[habit + at.IS_TOP]
            merit += (seed * (card * card * 74 + 1237) >> 8 & 255) * t[at.NOISE] >> 8
            if beaters >> card & 1:
                merit += of_taking + t[habit + at.TAKES_WORTH] * stake
                merit += t[habit + at.TAKES_OUT_ABOVE] * above
                merit += 0 if above else t[habit + at.TAKES_AS_TOP]
                merit += t[habit + at.TAKES_OVER_LOWER] if below else 0
            else:
                merit += t[habit + at.LOSES_WORTH] * stake
            if merit > most:
                chosen, most = card, merit
    return chosen


def _to_lay(s: Numbers, hand: int, cards: int) -> int:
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
