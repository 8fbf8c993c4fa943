"""What each trait of a card weighs in a playout. `benchmarks/fit_habits.py` writes this file."""

# ruff: noqa: E501
# fmt: off
TO_WIN = (
    ( -12,   0,  64,-106,  26,   0, -13, -55,  20, -11,   3,  15,   7,  -4),  # leading a plain card
    (  17,  -7, -91, -56,  17,  -8,  16, -20,   2,   2,   4, 133,  33,   7),  # leading a trump
    (  -9,   2, 153, -33, -36,  -2,   7, -28, -52,   2,  14,  26,   2, -17),  # follow, last, rival winning
    (   4,  -9, 130,  99, -16,  -2,   5,  19, -21, -11,  16,  -2,  12,  -5),  # ruff, last, rival winning
    (   5,  -1, 240, -89,  13,  -5,   0, -23, -29,   5, -10, -11,  22, -35),  # discard, last, rival winning
    (  -3,   2,   2, -45, -26,  -7,  -9,  -7, -31,  16,  11, -73, -30,  18),  # follow, last, ours winning
    (  -1,  -3, -96, -79,  10, -15,   1,  33,  -8,   2,  -3, -63, -36,  -4),  # ruff, last, ours winning
    (  -3,   7, -38,  -2,  16,   0,  10,   2, -31, -12,  -2, -67,  17,  -1),  # discard, last, ours winning
    (  -1,   5,  76,  31, -34,   0,   5,  30, -23,  26, -17,  35,  39, -23),  # follow, one to come, rival winning
    ( -10,   2, 165,   1, -28,  -9,  -2, -27, -38,  -9,   6,  35, -33, -30),  # ruff, one to come, rival winning
    (   0,  -6,  92,  34, -21,  -4,  10,  32, -23,   7, -26,  12,  34,   3),  # discard, one to come, rival winning
    (  -1,  -9, 103,  -9, -20,  -7,  -4,  11, -44,  19, -18,  79,  50,  -4),  # follow, one to come, ours winning
    (   5,   6, -11, -13,-153,  -5,  -5,   5, -33,  -8,   3,  11,   3,  -3),  # ruff, one to come, ours winning
    ( -11,   3, -48,  43, -66,  -3,   1,  19, -39,  14, -26,  98,  36, -10),  # discard, one to come, ours winning
    (   8,  10, -46, -13, -72, -11,   2, -24, -57,   5,  -1, -12, -33,   1),  # follow, more, rival winning
    (   0,   4,   2,-142,  29, -10, -13,  -7, -17, -23,   7,  -8, -11, -14),  # ruff, more, rival winning
    (  -9,   2, -41, -54,  12,  -4,  -3, -26, -26,   5,   4, 143, -29, -30),  # discard, more, rival winning
    (   2,   0,  -1, -60, -86,   1,  -3,  15,  -5,   3, -22,  45,   0,  14),  # follow, more, ours winning
    (   8,  -2, -30,  65, -71, -12,   3,   3,  12,   7,  19,  69,   8,  28),  # ruff, more, ours winning
    (  -2,  -1, -62,  24,  -1,   4,  -9,  31, -54,  -3,   6,-102, -52,  27),  # discard, more, ours winning
)
TO_LOSE = (
    ( -23,  11, -39,   4, -48,  -7,   4, -60, -31,  -9,  -8, -55,  -8,   5),  # leading a plain card
    (  -4,   1,  -4, -54, -18, -11,  -4, -44,   1, -12,  -6, -70,  14,   2),  # leading a trump
    (  -3,   1, -93,  39,  -4,   9,  -5,  42,   4, -23,  -2,   4,  35,  25),  # follow, last, rival winning
    (  -3,   2,-141,  18,  -5,   1,   3,  14,  35, -17,   2,  -8,  -6,  30),  # ruff, last, rival winning
    (  -9,   1,-102, -45,  23,   5,  -4,  28,  11, -23,   6, -37,  -1,  21),  # discard, last, rival winning
    (  -8,   3,-137,  -2, -44,   6,   2,  27, -13,  -2,  -1,  24,  27, -12),  # follow, last, ours winning
    (  -3,  -3,-151,  10,   4,   7,   2,  13,   0, -19,  -8, -11,   1,  -1),  # ruff, last, ours winning
    (  -2,   7,-106,  38, -39,  -2,   5,   5,  -3, -31,  -6, -41,  41,  -6),  # discard, last, ours winning
    (  -9,   2,-147, -13,  36,  14,   0,   4,  16, -19,   5,  65, -26,  19),  # follow, one to come, rival winning
    (  -5,   0,-108, -46, -40,   1,  -2,  16,  -6,   2,  16,   5, -16,  33),  # ruff, one to come, rival winning
    ( -10,  -2, -99,  30,  20,   5,  -3,  14,   8, -22,  20, -24,   1,  10),  # discard, one to come, rival winning
    ( -10,  -1,-145,  12, -12,   2,   0, -27, -20, -20,  19,  26,  11, -11),  # follow, one to come, ours winning
    (  -2,   1,-120, -21,  13,   7,  -3,  13, -23, -20,  12,   8,  18,   0),  # ruff, one to come, ours winning
    (  -5,  -1,-132,  38,   8,   5,  -4,  32,  -5, -12,  24,  25,  10, -14),  # discard, one to come, ours winning
    ( -15,  -1,-178,  48,   5,  11,  -1,  -8,   0, -14,   9, -30, -20,  13),  # follow, more, rival winning
    (  -4,   2,-147,  33,  21,   0,  -5,  22,  -9, -32,  19, -35, -13,   8),  # ruff, more, rival winning
    ( -13,  -6,-145,  38,   7,  12,  -1,  17,   6, -15,  16, -19, -18,  23),  # discard, more, rival winning
    (  -5,   0,-109,  25,  -3,   7,  -4,  22, -14, -19,  19,  17,   4, -17),  # follow, more, ours winning
    ( -12,   0, -90,  27, -16,   0,   2,   1,  24, -24,  23, -36,  11, -14),  # ruff, more, ours winning
    (  -1,  -1,-123, -15,  36,   7,   3,  18,   0, -13,  14, -14,  17, -10),  # discard, more, ours winning
)
