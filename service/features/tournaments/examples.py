"""The examples that the OpenAPI document shows for tournaments."""

from service.features.tournaments import shapes

ID, GAME = "orxxk4tomfwwk3tu", "orqwe3dfebxw4zjo"
NORTH = shapes.Participant("k5xw2ztbmfzgk3lq", "North")
SOUTH = shapes.Participant("onxxk5diebzwkylu", "South")
CREATED_AT = "2026-03-14T19:30:00.000Z"
DIGEST = "5d" * 32

SUMMARY = shapes.TournamentSummary(ID, "Spring pairs", "playing", "trumps", "duplicate", CREATED_AT)
TOURNAMENT = shapes.TournamentView(
    *(ID, "Spring pairs", "playing", "trumps", "duplicate", CREATED_AT),
    rules_version=1,
    options={"enforcement": "strict"},
    sides=[0, 1, 0, 1],
    partnerships="fixed",
    rounds=3,
    deals_per_round=4,
    tie_breaks=[],
    fill="bots",
    turn_seconds=60,
    rated=True,
    auto_advance=True,
    break_seconds=0,
    organizer=NORTH,
    directors=[NORTH],
    entries=16,
    round=1,
    commitment=DIGEST,
    unverified_deals=False,
    seq=20,
    hash=DIGEST,
)
ENTRY = shapes.TournamentEntry(NORTH.player, NORTH.name, SOUTH.player, True, None, False)
ROUND = shapes.TournamentRound(1, "playing", 4, [])
SEATS = [
    shapes.TournamentSeat(NORTH.player, NORTH.name, 1, 0),
    shapes.TournamentSeat(None, None, None, 1),
    shapes.TournamentSeat(SOUTH.player, SOUTH.name, 1, 0),
    shapes.TournamentSeat(None, None, None, 1),
]
TABLE = shapes.TournamentTable(
    1, 1, GAME, "finished", SEATS, shapes.TournamentResult([30, 22] * 2, [1, 2] * 2, [], False)
)
STANDING = shapes.StandingLine(
    rank=1,
    entrant=1,
    players=[NORTH, SOUTH],
    points=18,
    percentage=75,
    score=30,
    wins=1,
    tie_breaks={},
    withdrawn=False,
    games=[shapes.StandingGame(1, 1, GAME, 18, 30, 1)],
)
DEAL = shapes.DuplicateDeal(1, 1, 6, [shapes.DealAtTable(1, GAME, SEATS, [8, 5] * 2, [5, 1] * 2)])
EVENT = {
    "seq": 3,
    "at": CREATED_AT,
    "by": {"type": "player", "id": NORTH.player},
    "data": {"type": "player_entered", "player": NORTH.player, "partner": None, "entropy": None},
    "hash": DIGEST,
}
PBN = """[Board "1"]
[Dealer "N"]
[Deal "N:AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 432.AKQJ.T98.765"]
"""
CSV = """"rank","player","partner","percentage","matchpoints","score","wins","withdrawn","round_1"
1,"North","South",75,18,30,1,"no",18
"""
