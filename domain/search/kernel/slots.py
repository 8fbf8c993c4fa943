"""Where each number lies in the kernel's three arrays.

A card is a bit. Each suit's bits lie together, and the lowest bit is the suit's highest card.
"""

from array import array

type Numbers = "array[int]"

MOST_SEATS = 8
MOST_DEMANDS = 8
MOST_KINDS = 24
CARDS = 52

# The tables: a deal's rules, and what one side is after.
(
    IN_PLAY,  # how many seats play to a trick
    OURS,  # a bit for each seat of the side that maximises
    TRUMPS,
    SPECIAL,  # cards that cannot stand in for the small cards of their suit
    RANKED,  # all cards, where a duty makes every rank matter
    UNTIL,  # play ends once these are taken, if there are any
    UNPLAYED_GAIN,  # for each trick that is then left
    LAST_TRICKS,  # only so many at the end gain a STEP
    UNEVEN,  # whether STEP depends on the tricks won so far
    DUCKING,  # whether tricks cost their taker
    CAN_DUCK_OUT,  # whether a lone seat that takes no more tricks can lose nothing more
    CAN_CASH,  # whether each trick gains one, and following suit is the only duty
    NOISE,  # how much chance may add to a card's merit in a playout
    RADIX,  # more than a hand's cards
    DEMAND_COUNT,
    KIND_COUNT,
    SUITS,
) = range(17)
NEXT = SUITS + 4  # for each seat
SIDE = NEXT + MOST_SEATS  # for each seat, a bit for each seat of its side
SUIT = SIDE + MOST_SEATS  # for each card
BEATERS = SUIT + CARDS  # for each card
ALIKE = BEATERS + CARDS  # for each card, those that differ from it in rank alone
WORTH = ALIKE + CARDS  # for each card, to its taker: only a guide to what to try first
STEP = WORTH + CARDS  # what our next trick gains, by the tricks that we have
DEMANDS = STEP + CARDS
WHEN, DEMANDED, LAPSES, DEMAND_SIZE = range(4)
THE_BEATERS = -1  # in place of a mask
KINDS = DEMANDS + MOST_DEMANDS * DEMAND_SIZE  # of cards that gain or lose us something
MEMBERS, LEAST_GAIN, MOST_GAIN, GAINS = range(4)  # GAINS is by winner, then by leader
KIND_SIZE = GAINS + MOST_SEATS * MOST_SEATS
OUR_HABITS = KINDS + MOST_KINDS * KIND_SIZE  # in playouts: to win tricks, and then to lose them
# A habit has a weight for each trait of a card, in each situation.
(
    OWN_LENGTH,  # for each card of its suit in the hand
    OUTSTANDING,  # for each in other hands
    TAKES,  # it beats what is winning
    TAKES_RIVAL_VOID,  # and a rival who is still to play lacks the suit
    TAKES_HELPED,  # and a partner lacks the suit, or the winning card cannot be overtaken in it
    OUT_BELOW,  # for each lower card of its suit in other hands
    OWN_ABOVE,  # for each higher one in the hand
    SPECIAL_BELOW,  # for each lower one in other hands that is SPECIAL
    IS_TOP,  # no other hand has a higher one
    TAKES_WORTH,  # for each point that it is worth, if it beats what is winning
    TAKES_OUT_ABOVE,  # likewise, for each higher card in other hands
    TAKES_AS_TOP,  # likewise, if there is none
    TAKES_OVER_LOWER,  # likewise, if another hand has a lower one
    LOSES_WORTH,  # for each point that it is worth, if it does not
    TRAITS,
) = range(15)
SITUATIONS = 20
HABITS_SIZE = TRAITS * SITUATIONS
THEIR_HABITS = OUR_HABITS + 2 * HABITS_SIZE  # the same, except while they are being fitted
TABLES_SIZE = THEIR_HABITS + 2 * HABITS_SIZE

# The state: the cards, and a frame for each card that has been tried on top of the position.
BUDGET, SEED, UNSEEN_COUNT, HANDS = range(4)
MAY_HOLD = HANDS + MOST_SEATS + 1  # for each seat and, as one more hand, the cards out of play
WANTED = MAY_HOLD + MOST_SEATS + 1  # for each seat, how many more tricks it would like
WANTS = WANTED + MOST_SEATS  # the same, in the course of a playout
MIGHT_HOLD = WANTS + MOST_SEATS  # what each seat has not been seen to lack, likewise
PRIZES = MIGHT_HOLD + MOST_SEATS  # of a layout, by place
UNSEEN = PRIZES + MOST_SEATS
HOLDER = UNSEEN + CARDS  # of each of UNSEEN
ROOT = HOLDER + CARDS
(
    LEFT,  # the cards in the hands
    TABLE,  # those in the trick
    PLACE,  # how many those are
    TURN,
    LEADER,
    LED,  # the suit
    BEST,  # the card that is winning
    WINNER,
    WON,  # our tricks so far
    CARD,  # the one being tried
    GAIN,  # what it gained
    GOAL,
    BOUND,
    TO_TRY,
    REFUTER,  # the card that last reached its goal at this depth
    RELEVANT,  # the cards whose ranks BOUND depends on
    FIXED,  # those that always count as relevant
    SHAPE,
    LABEL,
    CHAIN,
    PLANES,
) = range(21)
PRIORITY = PLANES + 4  # for each card
FRAME_SIZE = PRIORITY + CARDS
STATE_SIZE = ROOT + (CARDS + 1) * FRAME_SIZE

# The memo: the heads of its chains, and then entries.
CHAIN_COUNT, FREE, END, CHAINS = range(4)
LATER, ITS_SHAPE, ITS_LABEL, ITS_MASK, AT_LEAST, AT_MOST, ITS_PLANES = range(7)
ENTRY_SIZE = ITS_PLANES + 4
