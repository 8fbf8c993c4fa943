"""What each trait of a card weighs in a playout. `benchmarks/fit_habits.py` writes this file."""

# ruff: noqa: E501
# fmt: off
TO_WIN = (
    (  -8,   5,  60,-104,   9,  -4,  -6, -40,  10, -10,  -2,  24,   7,  -9),  # leading a plain card
    (  14,  -5, -90, -34,  44,  -7,  12, -15,   4,   3,   3,  98,  30,  10),  # leading a trump
    (  -5,   1, 136,  14, -43,  -2,   7, -21, -45,   4,  10,  28,  -1,  -9),  # follow, last, rival winning
    (   8,  -3, 107,  87, -31,  -1,   3,  11,  -5,   0,  13, -16,   4,  -2),  # ruff, last, rival winning
    (   4,   0, 232,-105,   0,  -3,  -2, -26, -34,   8,  -9,  16,  14, -36),  # discard, last, rival winning
    (   1,   2,  -1, -48, -29,  -7, -11,  -1, -42,  16,   7, -45, -21,  17),  # follow, last, ours winning
    (  -3,  -4,-109, -79,  -3, -12,   1,  27,  -9,   1,  -2, -72, -28,  -1),  # ruff, last, ours winning
    (  -5,   4, -49,  17,  13,   2,   7,   8, -22,  -3,   3, -43,  24,   1),  # discard, last, ours winning
    (   2,   7,  72,   7,  -9,   3,   6,  17, -34,  27, -15,  35,  26, -21),  # follow, one to come, rival winning
    (  -8,   3, 145,  -5, -39,  -8,   1, -28, -29, -15,   4,  19, -33, -32),  # ruff, one to come, rival winning
    (   1,  -6,  94,  29,   6,  -5,   8,  25, -39,  -2, -23,   4,  41,  -2),  # discard, one to come, rival winning
    (   0,  -9,  99,  -3, -39,  -8,  -6,   1, -23,  16, -11,  58,  43, -12),  # follow, one to come, ours winning
    (   4,   6, -13,  13,-123,  -5,  -5,   8, -35,  -3,   0,   4,  -3,  -8),  # ruff, one to come, ours winning
    (  -7,   2, -37,  31, -79,  -4,  -2,   8, -44,  18, -18,  85,  45,  -5),  # discard, one to come, ours winning
    (   7,   6, -53,  -8, -29,  -8,   0, -11, -47,   8,   1,   4, -34,  -2),  # follow, more, rival winning
    (   1,   5,  -7,-120,  19,  -8, -10,   6, -12, -20,   4,  -3,  -7, -14),  # ruff, more, rival winning
    (  -8,   1,  -6, -55,  14,  -4,  -3, -23, -31,   3,  -2, 146, -20, -22),  # discard, more, rival winning
    (   1,  -1,   0, -77, -81,   1,  -1,  -1,  -7,   2, -18,  45,   8,  10),  # follow, more, ours winning
    (   6,  -3, -29,  71, -71, -10,   4,  24,   4,   1,  18,  74,  14,  27),  # ruff, more, ours winning
    (  -4,   0, -56,  30,  -5,   3,  -6,  11, -38,  -3,   1, -67, -55,  23),  # discard, more, ours winning
)
TO_LOSE = (
    ( -16,   8, -40,   6, -33,  -5,   4, -35, -19, -10,  -4, -64,  -8,   3),  # leading a plain card
    (  -2,   0,   1, -33,  -6, -11,  -3, -28,  -4, -19,  -2, -66,  10,   4),  # leading a trump
    (  -9,   1, -93,  -7,  -7,   5,  -4,  32,  11, -22,  -1,  30,  18,  17),  # follow, last, rival winning
    (  -4,   5,-145,  18,  10,   4,   0,  22,  21, -17,  -4,  -7,   3,  32),  # ruff, last, rival winning
    (  -8,  -1,-119, -28,   9,   5,  -1,  25,   4, -26,   7, -38, -12,  17),  # discard, last, rival winning
    (  -7,   2,-130, -13, -17,   3,   0,  18,  -7, -11,  -1,  10,  12, -17),  # follow, last, ours winning
    (  -5,   0,-145,  -8,  -1,   6,  -1,  15,  -3, -19,  -3,  -2,   4,  -9),  # ruff, last, ours winning
    (  -2,   3,-131,  24, -20,   2,   5,  13,   5, -20,  -6, -14,  25,  -8),  # discard, last, ours winning
    (  -5,   2,-138,  13,  17,   5,   0,   9,  11, -19,  16,  38, -27,  22),  # follow, one to come, rival winning
    (  -5,   0,-113, -21, -10,   3,   0,  10,  -2,  -7,  12,  -5, -12,  21),  # ruff, one to come, rival winning
    ( -10,  -2,-128,  10,  14,   5,  -2,   9,  11, -18,  15, -15,  -3,  15),  # discard, one to come, rival winning
    ( -10,   1,-134,  -9,  -5,   6,  -4, -11,   2, -20,  19,  17,   1, -14),  # follow, one to come, ours winning
    (  -4,   1,-115, -15,  12,   7,  -3,  13, -16, -20,  14,   6,  11,  -4),  # ruff, one to come, ours winning
    (  -6,   0,-113,  24,  -3,   6,  -1,  23,  -1, -13,  18,  15,   9, -13),  # discard, one to come, ours winning
    ( -11,  -1,-140,  16,  -8,   6,   3,   1,  -4, -15,  17, -25, -12,  14),  # follow, more, rival winning
    (  -3,   2,-125,  32,  37,   1,  -5,  12, -18, -25,  15, -21,  -4,   9),  # ruff, more, rival winning
    (  -9,  -1,-134,  31, -12,   8,  -1,  20,  14, -15,  13,   4, -10,  27),  # discard, more, rival winning
    (  -8,   0,-111,   8,  16,   5,  -1,  21,   2, -21,  12,  12,  10, -13),  # follow, more, ours winning
    (  -9,   0,-109,  23, -11,   3,   1,  18,  13, -22,  17, -18,  -9, -17),  # ruff, more, ours winning
    (  -2,  -2,-137,   5,  12,   7,   3,  19,   9, -19,  12,  17,   2, -16),  # discard, more, ours winning
)
