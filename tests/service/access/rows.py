"""Who gets through each route, in each state of `scenes.py`. A new route needs its row here."""

from typing import NamedTuple

from tests.harness import ME
from tests.harness.client import new_name
from tests.service.access.scenes import CALLERS, KEYS, STATES
from tests.service.features.imports.test_reports import PBN
from tests.service.features.oauth.flow import ASKED

ALL = frozenset(CALLERS)
NOBODY = frozenset()
BACKENDS = frozenset(KEYS)
ALL_GAMES = frozenset({"all_games_backend"})
ORGANISING_BACKEND = frozenset({"organising_backend"})
READING_BACKENDS = BACKENDS - {"foreign_backend"}
TOKEN_HOLDERS = ALL - {"visitor"}
SIGNED_IN = TOKEN_HOLDERS - BACKENDS
PEOPLE = SIGNED_IN - {"app", "backends_player"}
ADMIN = frozenset({"admin"})
OWNER = frozenset({"player"})
OWNER_AND_APP = OWNER | {"app"}
ORGANISERS = ADMIN | {"organiser", "playing_organiser"}
OFFICIALS = ORGANISERS | {"director"}
EVENT_RUNNERS = ORGANISERS | ORGANISING_BACKEND
DIRECTORS = ADMIN | {"director"}
SEATED = OWNER_AND_APP | {"opponent", "playing_organiser", "backends_player"}
FIRST_TABLE = SEATED - {"playing_organiser"}
MEMBERS = SEATED | OFFICIALS


def but(usually, **states):
    return {state: states.get(state, usually) for state in STATES}


def among(callers, by_state):
    return {state: callers & allowed for state, allowed in by_state.items()}


IMPORT_READERS = OWNER_AND_APP | ADMIN | ALL_GAMES
GAME_READERS = but(
    ALL,
    private=SEATED | DIRECTORS | READING_BACKENDS,
    embargo=FIRST_TABLE | DIRECTORS,
    imported=IMPORT_READERS,
)
GAME_PLAYERS = but(SEATED, embargo=FIRST_TABLE, imported=OWNER_AND_APP)
GAME_DIRECTORS = but(DIRECTORS, imported=ADMIN)
ALL_HANDS = but(DIRECTORS, released=ALL, imported=IMPORT_READERS)
THE_PLAYERS_HAND = {state: who | OWNER_AND_APP for state, who in ALL_HANDS.items()}
# These are told that the seat is taken. No director may sit, nor an admin who has seen the hands.
MAY_ASK_FOR_A_SEAT = GAME_PLAYERS | {
    "public": SIGNED_IN - {"director"},
    "in_play": SIGNED_IN - DIRECTORS,
    "released": SIGNED_IN - {"director"},
}
EVENT_READERS = but(ALL, private=MEMBERS | READING_BACKENDS, imported=MEMBERS | READING_BACKENDS)
# A back end follows only its own. Whoever may read a private event gets its tables' invites.
EVENT_ON_THE_FEED = among(ALL - {"foreign_backend"}, EVENT_READERS)
GAME_ON_THE_FEED = EVENT_ON_THE_FEED | {"embargo": NOBODY, "imported": GAME_READERS["imported"]}
ON_AIR = EVENT_READERS | {"public": NOBODY, "imported": NOBODY}
NOTE_MODERATORS = but(
    DIRECTORS | {"organiser"}, public=DIRECTORS, released=OFFICIALS, imported=ADMIN
)
IMPARTIAL = but(OFFICIALS - {"playing_organiser"}, public=NOBODY, imported=NOBODY)


class Row(NamedTuple):
    allowed: frozenset | dict
    """Those who get a success, or a refusal by the rules of play. The rest get 401, 403 or 404."""
    body: object = None
    """JSON, bytes, or a function of the scene that gives one."""
    spoils: bool = False
    """A success changes the scene, so the next caller needs a new one."""


G, T, P = "/v1/games/{game_id}", "/v1/tournaments/{tournament_id}", "/v1/players/{player_id}"
S, B = "/v1/seasons/{season_id}", "/v1/backend/players/{external_id}"
HOOK = {"url": "https://bot.example/hook", "events": ["round_opened"]}
TEXT = {"statement": "So it was."}

PUBLIC = [
    *("/health", "/health/live", "/metrics", "/preview.png", "/static/{version}/{folder}/{name}"),
    *("/openapi.json", "/docs", "/.well-known/oauth-authorization-server", "/oauth/authorize"),
    *("/", "/play", "/games", "/games/{game_id}", "/embed/{game_id}", "/audit", "/hand"),
    *("/leaderboards", "/leaderboards/{ruleset}", "/players/{player_id}", "/account"),
    *("/tournaments", "/tournaments/{tournament_id}", "/seasons/{season_id}"),
    *("/rules", "/rules/{ruleset}"),
    *("/v1/rulesets", "/v1/rulesets/{ruleset}", "/v1/rulesets/{ruleset}/rules", "/v1/keys"),
    *("/v1/games?limit=20", "/v1/games?player={player_id}", "/v1/games?tournament={tournament_id}"),
    *("/v1/tournaments?limit=20", "/v1/seasons?limit=5", S, f"{S}/standings"),
    *("/v1/feed?cursor={cursor}&limit=1000", "/v1/feed/stream?cursor={cursor}"),
    *("/v1/leaderboards/{ruleset}?limit=5", "/v1/results?limit=1000", "/v1/players?name=Ann"),
    *(P, f"{P}/ratings/{{ruleset}}", f"{P}/head-to-head/{{other_id}}", f"{P}/export"),
]

ROWS = {f"GET {address}": Row(ALL) for address in PUBLIC} | {
    "GET /docs/{name}": Row(NOBODY),  # which has no main.js
    "POST /v1/playbacks": Row(ALL, b"{}"),
    # Accounts
    "POST /v1/players": Row(ALL - BACKENDS, lambda _: {"name": new_name()}),
    "POST /v1/sessions": Row(NOBODY, {"code": "tri_unknown"}),
    f"PATCH {P}": Row(OWNER | ADMIN, lambda scene: {"name": scene.player.name}),
    f"DELETE {P}": Row(OWNER | ADMIN, spoils=True),
    f"POST {P}/sign-in-links": Row(OWNER | ADMIN),
    f"DELETE {P}/password": Row(ADMIN, spoils=True),
    f"GET {P}/account": Row(ADMIN),
    f"PUT {P}/role": Row(ADMIN, {"role": "player"}),
    f"PUT {P}/exclusion": Row(ADMIN),
    f"DELETE {P}/exclusion": Row(ADMIN),
    "GET /v1/exclusions": Row(ADMIN),
    "GET /v1/me": Row(TOKEN_HOLDERS),
    "PUT /v1/me/password": Row(PEOPLE, {"password": "correct horse"}),
    "GET /v1/me/tokens": Row(PEOPLE),
    "POST /v1/me/tokens": Row(PEOPLE),
    "DELETE /v1/me/tokens/{token_id}": Row(OWNER),
    "GET /v1/me/sign-in-links": Row(PEOPLE),
    "DELETE /v1/me/sign-in-links/{link_id}": Row(OWNER),
    "POST /v1/me/tickets": Row(TOKEN_HOLDERS),
    "GET /v1/qr-code?text=x": Row(TOKEN_HOLDERS),
    "POST /v1/me/authorizations": Row(PEOPLE, ASKED),
    "POST /oauth/request": Row(ALL, b"redirect_uri=https://scorebook.example/"),
    "POST /oauth/token": Row(NOBODY, b"grant_type=authorization_code"),
    "POST /oauth/revoke": Row(ALL, b"token=tri_unknown"),
    # Back ends
    f"GET {B}": Row(frozenset({"backend"})),
    f"POST {B}/tokens": Row(frozenset({"backend"})),
    f"DELETE {B}": Row(frozenset({"backend"}), spoils=True),
    f"PUT {B}": Row(BACKENDS, {"name": "Nadia"}),
    # Webhooks
    "POST /v1/me/webhooks": Row(
        among(SIGNED_IN - {"backends_player"}, EVENT_READERS),
        lambda scene: HOOK | {"tournament": scene.tournament},
    ),
    "GET /v1/me/webhooks": Row(TOKEN_HOLDERS),
    "GET /v1/me/webhooks/{webhook_id}/deliveries": Row(OWNER),
    "POST /v1/me/webhooks/{webhook_id}/test": Row(OWNER),
    "DELETE /v1/me/webhooks/{webhook_id}": Row(OWNER),
    # Reading a game
    **{
        f"GET {G}{part}": Row(GAME_READERS)
        for part in ("", "?at=1", "/events", "/replay", "/stream", "/picture", "/checkpoint")
    },
    **{f"GET {G}/{part}": Row(GAME_READERS) for part in ("rights", "disputes", "rulings")},
    **{
        f"GET {G}{part}?{query}": Row(allowed)
        for part in ("", "/events", "/replay", "/picture")
        for query, allowed in (("seat={seat}", THE_PLAYERS_HAND), ("all_hands=true", ALL_HANDS))
    },
    f"GET {G}/record": Row(but(NOBODY, released=ALL, imported=IMPORT_READERS)),
    f"GET {G}/audit": Row(ALL_HANDS),
    f"GET {G}/analysis": Row(ALL_HANDS | {"public": NOBODY}),
    f"GET {G}/disputes/{{seq}}/case": Row(GAME_READERS | {"public": NOBODY}),
    f"GET {G}/board": Row(but(NOBODY, imported=IMPORT_READERS)),
    f"GET {G}/broadcast": Row(ON_AIR),
    f"GET {G}/broadcast/playback": Row(ON_AIR),
    f"GET {G}/notes": Row(EVENT_READERS | {"imported": IMPORT_READERS}),
    "GET /v1/me/stream": Row(TOKEN_HOLDERS),
    # Playing and directing it
    "POST /v1/games": Row(TOKEN_HOLDERS, {"ruleset": "trumps"}),
    "POST /v1/games#with directors": Row(
        ORGANISERS | BACKENDS, lambda scene: {"ruleset": "trumps", "directors": [scene.director.id]}
    ),
    "POST /v1/games#with a seat": Row(SIGNED_IN, {"ruleset": "trumps", "seats": [ME] * 4}),
    "POST /v1/matchmaking": Row(SIGNED_IN, {"ruleset": "trix", "turn_seconds": 86_400}),
    f"POST {G}/actions": Row(GAME_PLAYERS, {"action": {"type": "pass"}, "decision": 0}),
    f"POST {G}/seats": Row(MAY_ASK_FOR_A_SEAT, {"seat": 0}),
    f"POST {G}/bots": Row(
        but(NOBODY, public=EVENT_RUNNERS - ADMIN, imported=OWNER_AND_APP), {"seat": 0}
    ),
    f"POST {G}/rematch": Row(GAME_PLAYERS),
    f"POST {G}/disputes": Row(GAME_PLAYERS, TEXT | {"event": 1}),
    f"POST {G}/disputes/{{seq}}/replies": Row(GAME_PLAYERS | {"public": NOBODY}, TEXT),
    f"POST {G}/slips": Row(
        {state: GAME_PLAYERS[state] | GAME_DIRECTORS[state] for state in STATES},
        {"scores": [1, 0]},
    ),
    f"POST {G}/slips/confirm": Row(GAME_PLAYERS),
    f"POST {G}/rulings": Row(GAME_DIRECTORS, {"verdict": "dismissed", "reason": "Nothing amiss."}),
    "GET /v1/disputes?limit=1": Row(PEOPLE),
    f"POST {G}/notes": Row(
        NOTE_MODERATORS | {"released": MEMBERS, "imported": OWNER_AND_APP | ADMIN},
        {"at": 1, "text": "Well played."},
    ),
    f"DELETE {G}/notes/{{note_id}}": Row(NOTE_MODERATORS, spoils=True),
    f"POST {G}/disputes/{{seq}}/withdraw": Row(but(OWNER_AND_APP, public=NOBODY), spoils=True),
    f"DELETE {G}/seats/{{seat}}": Row(OWNER_AND_APP, spoils=True),
    # Imports
    "POST /v1/imports": Row(SIGNED_IN, b"neither PBN nor LIN"),
    "GET /v1/imports": Row(TOKEN_HOLDERS),
    "GET /v1/imports/{import_id}": Row(OWNER_AND_APP),
    "DELETE /v1/imports/{import_id}": Row(OWNER_AND_APP, spoils=True),
    # Tournaments
    **{
        f"GET {T}{part}": Row(EVENT_READERS)
        for part in (
            *("", "/entries", "/rounds", "/tables", "/standings", "/standings?format=csv"),
            *("/deals", "/events", "/stream", "/export", "/broadcast", "/commentators"),
        )
    },
    "GET /v1/me/tournaments": Row(TOKEN_HOLDERS),
    "POST /v1/tournaments": Row(
        ORGANISERS | BACKENDS, {"name": "x", "ruleset": "trumps", "format": "swiss"}
    ),
    f"PATCH {T}": Row(EVENT_RUNNERS, lambda scene: {"name": scene.name}),
    f"PUT {T}/deals": Row(ORGANISERS, PBN),
    f"PUT {T}/commentators": Row(OFFICIALS, {"commentators": []}),
    f"POST {T}/entries/{{player_id}}/reinstate": Row(OFFICIALS),
    f"POST {T}/entries#of another": Row(
        but(
            OFFICIALS | OWNER_AND_APP,
            public=ORGANISERS | OWNER_AND_APP,
            imported=ORGANISERS | OWNER_AND_APP,
        ),
        lambda scene: {"player": scene.player.id},
    ),
    f"POST {T}/entry-list?preview=true": Row(
        but(OFFICIALS, public=ORGANISERS, imported=ORGANISERS),
        lambda scene: scene.player.name.encode(),
    ),
    f"POST {T}/entry-list?preview=true&register=true": Row(
        ORGANISERS, lambda scene: f"player\n{scene.player.name}".encode()
    ),
    f"PUT {T}/directors": Row(EVENT_RUNNERS, {"directors": []}, spoils=True),
    f"POST {T}/entries": Row(among(SIGNED_IN, EVENT_READERS), spoils=True),
    f"DELETE {T}/entries/{{player_id}}": Row(OFFICIALS | OWNER_AND_APP, spoils=True),
    f"POST {T}/substitutions": Row(
        IMPARTIAL,
        lambda scene: {"player": scene.player.id, "substitute": scene.stranger.id},
        spoils=True,
    ),
    f"POST {T}/forfeits": Row(
        IMPARTIAL,
        lambda scene: {"game": scene.game, "seat": 0},
        spoils=True,
    ),
    f"DELETE {T}/forfeits/{{game_id}}": Row(IMPARTIAL),
    f"POST {T}/draw/preview": Row(IMPARTIAL, lambda scene: {"game": scene.game, "seats": [0]}),
    f"GET {T}/draw": Row(EVENT_READERS),
    f"POST {T}/rounds/{{number}}/redraw": Row(
        but(EVENT_RUNNERS - {"playing_organiser"}, public=NOBODY, imported=NOBODY)
    ),
    **{
        f"POST {T}/{step}": Row(EVENT_RUNNERS, spoils=True)
        for step in ("start", "rounds", "finish")
    },
    # Seasons
    "POST /v1/seasons": Row(ORGANISERS, {"name": "Spring", "points": [1]}),
    f"PUT {S}/tournaments/{{tournament_id}}?publish_names=true": Row(ORGANISERS),
    f"DELETE {S}/tournaments/{{tournament_id}}": Row(ORGANISERS),
    "DELETE /v1/me": Row(PEOPLE, spoils=True),
}
