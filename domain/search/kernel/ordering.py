"""Which card to try first. This decides how long a search takes, and never what it finds."""

from domain.search.kernel import slots as at
from domain.search.kernel.moves import count, lowest
from domain.search.kernel.slots import Numbers

# What each trait of a card counts for where tricks are to be avoided. They were fitted to make
# searches of random endings short.
# fmt: off
_WEIGHTS = (
      45,  -6,   4,   1,   2,   0,  -2,  -6,   0,  -3, -48,  -5,  19,  33,  # they lead
     112, -13,   9,   5,   2,  -3,   3,  -1,   1,   2,  10,  -1,  -3,  13,  # they follow
     -16, -13,  18,   4,   2,  -1,   1,  -6,  -4,  -2, -10,   3,   7,   4,  # they discard
    -103,   7,  -8,   4,   0,  -5,   5,   2,  -7,  -6, -20,   3,  20,  12,  # we lead
     -94,  10,  -9,   6,   4,  -2,   2,  -6,   4,   0,  -2,  -8,  -3,   2,  # we follow
     -27,   7,   0,   5,   1,  -2,   2,  -3,  -5,  -5,   0,   2,  -9,   3,  # we discard
)
# fmt: on
# Its columns. A card is "stuck" if our side would win the trick. "Below" and "above" count the
# cards of its suit that are lower and higher.
_STUCK, _COST, _COST_IF_STUCK, _OTHERS_BELOW, _OTHERS_BELOW_IF_STUCK, _OTHERS_ABOVE = range(6)
_RIVALS_BELOW, _RIVALS_ABOVE, _OWN_BELOW, _OWN_ABOVE, _RIVAL_VOIDS = range(6, 11)
_OTHERS_SPECIAL, _TAKES, _IS_REFUTER, _TRAITS = range(11, 15)


def rate(t: Numbers, s: Numbers, f: int) -> None:
    cards = s[f + at.TO_TRY]
    if cards & (cards - 1) == 0:
        return
    while cards:
        card = lowest(cards)
        cards ^= 1 << card
        s[f + at.PRIORITY + card] = (
            _to_duck(t, s, f, card) if t[at.DUCKING] else _to_win(t, s, f, card)
        )


def likeliest(s: Numbers, f: int) -> int:
    chosen = lowest(s[f + at.TO_TRY])
    cards = s[f + at.TO_TRY] ^ 1 << chosen
    while cards:
        card = lowest(cards)
        cards ^= 1 << card
        if s[f + at.PRIORITY + card] > s[f + at.PRIORITY + chosen]:
            chosen = card
    return chosen


def _to_win(t: Numbers, s: Numbers, f: int, card: int) -> int:
    """Supposes that each later seat takes the trick from the other side if it can."""
    seat, left, suit = s[f + at.TURN], s[f + at.LEFT], t[at.SUIT + card]
    side, place = t[at.OURS] >> seat & 1, s[f + at.PLACE]
    led = s[f + at.LED] if place else suit
    takes = place == 0 or t[at.BEATERS + s[f + at.BEST]] >> card & 1 != 0
    best = card if takes else s[f + at.BEST]
    ours = takes or t[at.OURS] >> s[f + at.WINNER] & 1 == side
    length, replies = count(s[at.HANDS + seat] & left & suit), 0
    for _ in range(t[at.IN_PLAY] - place - 1):
        seat = t[at.NEXT + seat]
        hand, is_friend = s[at.HANDS + seat] & left, t[at.OURS] >> seat & 1 == side
        able = (hand & led if hand & led else hand) & t[at.BEATERS + best]
        if not is_friend:
            replies += count(hand & led) if hand & led else 4
        if able and is_friend != ours:
            best, ours = lowest(able & -able), is_friend
    above = count(t[at.BEATERS + card] & suit & left)
    extra = t[at.WORTH + card] * (4 if ours else -4)
    extra += (8 if place else 40) if card == s[f + at.REFUTER] else 0
    if place == 0:
        return (50 if ours else 0) + (12 if above == 0 else above) - 5 * replies + extra
    spent = 25 if suit == t[at.TRUMPS] and suit != led else 0
    forces = 10 if takes and not ours and place == 2 else 0
    return (100 if ours else 0) + 2 * above + length - spent + forces + extra


def _to_duck(t: Numbers, s: Numbers, f: int, card: int) -> int:
    """Supposes that each later seat stays under the trick if it can."""
    seat, left, suit = s[f + at.TURN], s[f + at.LEFT], t[at.SUIT + card]
    side, place = t[at.OURS] >> seat & 1, s[f + at.PLACE]
    led = s[f + at.LED] if place else suit
    takes = place == 0 or t[at.BEATERS + s[f + at.BEST]] >> card & 1 != 0
    best, winner = card if takes else s[f + at.BEST], seat if takes else s[f + at.WINNER]
    own, rivals, voids = s[at.HANDS + seat] & left & suit, 0, 0
    for later in range(1, t[at.IN_PLAY]):
        seat = t[at.NEXT + seat]
        hand = s[at.HANDS + seat] & left
        if t[at.OURS] >> seat & 1 != side:
            rivals, voids = rivals | hand & suit, voids + (hand & suit == 0)
        if later + place < t[at.IN_PLAY] and hand & led and not hand & led & ~t[at.BEATERS + best]:
            best, winner = lowest(hand & led), seat
    stuck, cost = t[at.OURS] >> winner & 1, min(-t[at.WORTH + card], 50) // 10
    higher, others = t[at.BEATERS + card], suit & left & ~own
    row = _TRAITS * (3 * side + (0 if place == 0 else 1 if suit == led else 2))
    return (
        _WEIGHTS[row + _STUCK] * stuck
        + _WEIGHTS[row + (_COST_IF_STUCK if stuck else _COST)] * cost
        + _WEIGHTS[row + (_OTHERS_BELOW_IF_STUCK if stuck else _OTHERS_BELOW)]
        * count(others & ~higher)
        + _WEIGHTS[row + _OTHERS_ABOVE] * count(others & higher)
        + _WEIGHTS[row + _RIVALS_BELOW] * count(rivals & ~higher)
        + _WEIGHTS[row + _RIVALS_ABOVE] * count(rivals & higher)
        + _WEIGHTS[row + _OWN_BELOW] * count(own & ~higher)
        + _WEIGHTS[row + _OWN_ABOVE] * count(own & higher)
        + _WEIGHTS[row + _RIVAL_VOIDS] * voids
        + _WEIGHTS[row + _OTHERS_SPECIAL] * count(others & t[at.SPECIAL])
        + _WEIGHTS[row + _TAKES] * takes
        + _WEIGHTS[row + _IS_REFUTER] * (card == s[f + at.REFUTER])
    )
