"""Finding a game, making one, and taking or leaving a seat."""

import secrets
from functools import partial
from typing import Annotated

from msgspec import Meta, field, structs

from domain.actions import SeatNumber
from domain.cards.shuffle import entropy_digest
from domain.events.base import Actor
from domain.events.game import BotLevel, OnLeave, OptionValues, Seat, SetDeal, Venue, Visibility
from domain.game import commands
from domain.rules.progression import MOST_DEALS
from domain.view.game_view import View
from service.access import backends
from service.access import games as policy
from service.features.accounts.accounts import Accounts
from service.features.accounts.names import Name, normalised
from service.features.games import metadata
from service.features.games.games import Games
from service.features.games.guests import Guests
from service.features.games.lobby import ListedGame, ListedSeat, Lobby, LobbyQuery
from service.features.games.metadata import Metadata, MetadataCache
from service.features.games.routes import examples
from service.features.games.routes.access import PLAYERS, SEAT_TAKERS, Commands
from service.features.games.routes.common import Invite, retry_key
from service.features.games.views import Views
from service.http import ANYONE, Body, Call, Page, Rule, route
from service.runtime.clock import now_ms
from service.runtime.errors import Problem, invalid
from triomphe import compiled

LONGEST_TURN_SECONDS = 30 * 24 * 3600

PlayerId = Annotated[str, Meta(min_length=1, max_length=64)]
RulesetKey = Annotated[str, Meta(max_length=64, description="A `key` from /v1/rulesets.")]
TurnSeconds = Annotated[
    Annotated[int, Meta(ge=1, le=LONGEST_TURN_SECONDS)] | None,
    Meta(description="The time for each choice, after which a house bot makes it."),
]
WhenOneLeaves = Annotated[
    OnLeave,
    Meta(
        description="With `bot`, a house bot plays on for whoever resigns or walks away. They are "
        "placed last, and the game is rated for them alone."
    ),
]
Entropy = Annotated[
    Annotated[str, Meta(max_length=1024)] | None,
    Meta(description="Any unguessable text. Its SHA-256 goes into every shuffle."),
]


class MySeat(Body, tag="me"):
    """The caller sits here."""


class OpenSeat(Body, tag="open"):
    """Anyone who can see the game may sit here."""


class BotSeat(Body, tag="bot"):
    """A house bot sits here."""

    level: BotLevel = "club"


class ReservedSeat(Body, tag="reserved"):
    """Empty until this player takes it. A back end's own player is seated at once."""

    player: PlayerId


class GuestSeat(Body, tag="guest"):
    """Somebody with no account, at a table with real cards."""

    name: Name


SeatChoice = MySeat | OpenSeat | BotSeat | ReservedSeat | GuestSeat


class NewGame(Body):
    """A game to be made. Only `ruleset` is required."""

    ruleset: RulesetKey
    options: OptionValues = field(default_factory=dict)
    seats: Annotated[
        Annotated[list[SeatChoice], Meta(max_length=16)] | None,
        Meta(
            description="In order of play. Without it you take seat 0, and the rest are open. "
            "For a back end, all are open."
        ),
    ] = None
    deals: Annotated[
        tuple[SetDeal, ...],
        Meta(max_length=MOST_DEALS, description="The first deals, set by hand."),
    ] = ()
    visibility: Visibility = "public"
    rated: Annotated[bool, Meta(description="False opts out of the leaderboard.")] = True
    turn_seconds: TurnSeconds = None
    entropy: Entropy = None
    directors: Annotated[
        tuple[PlayerId, ...],
        Meta(max_length=16, description="Who rules on disputes. For organisers and admins."),
    ] = ()
    venue: Annotated[
        Venue, Meta(description="`in_person` is never dealt: its log holds the table's slips.")
    ] = "online"
    transcript: Annotated[
        bool,
        Meta(
            description="Copies `deals` from a real table, with every seat yours. Mistakes in play "
            "stand, you may audit it at any time, and it ends with those deals."
        ),
    ] = False
    on_leave: WhenOneLeaves = "end"
    metadata: Metadata = field(default_factory=dict)


class SeatRequest(Body):
    """Where to sit."""

    seat: Annotated[
        SeatNumber | None,
        Meta(description="Without it, the first that is reserved for you, or else open."),
    ] = None
    entropy: Entropy = None
    invite: Invite = None


class BotRequest(Body):
    """A house bot, and where it is to sit."""

    seat: Annotated[SeatNumber | None, Meta(description="Without it, the first that is open.")] = (
        None
    )
    level: BotLevel = "club"


_LISTED = ListedGame(
    id=examples.GAME,
    ruleset="french-ruff",
    status="waiting",
    visibility="public",
    rated=True,
    imported=False,
    released=False,
    tournament=None,
    turn_seconds=30,
    seats=[ListedSeat(examples.PLAYER, "Layla", None, None), ListedSeat(None, None, None, None)],
    created_at=examples.EVENTS[0].at,
    ended_at=None,
)


@route("GET", "/v1/games", access=ANYONE, example=Page([_LISTED]))
async def list_games(call: Call, query: LobbyQuery) -> Page[ListedGame]:
    """Find games.

    Newest first. A private game is listed only to its creator and its players. A back end gets
    only the games that it made or in which its players sit, unless it may read all.
    """
    return await call.use(Lobby).find(query, call.caller)


async def _may_create(call: Call, body: NewGame) -> None:
    if body.directors:
        policy.appoint_directors(call.player)
    if MySeat() in (body.seats or ()):
        backends.sit(call.player)


@route(
    "POST",
    "/v1/games",
    access=Rule(_may_create),
    status=201,
    scope="play",
    backends="too",
    body_example={
        "ruleset": "trumps",
        "options": {"hands": 1},
        "seats": [{"type": "me"}, {"type": "bot"}, {"type": "open"}, {"type": "bot"}],
    },
    example=examples.VIEW,
)
async def create_game(call: Call, body: NewGame) -> View:
    """Create a game.

    It starts as soon as every seat is filled. It is rated when it is public and strict, each seat
    is a different player's and no deal was set by hand. The view of a private game carries an
    `invite` for its creator, which lets others see it and sit down.
    """
    me, game_id = call.player.id, call.new_id()
    metadata.check_size(body.metadata)
    await _check_players_exist(call, body)
    own_players = await _own_players(call, body)
    await _check_room(call, game_id, own_players)
    seats = None if body.seats is None else tuple(_seat(s, me, own_players) for s in body.seats)
    command = commands.CreateGame(
        now_ms(),
        Actor("player", me),
        id=game_id,
        ruleset=body.ruleset,
        secret=secrets.token_hex(32),
        options=body.options,
        seats=seats,
        deals=body.deals,
        visibility=body.visibility,
        rated=body.rated,
        turn_seconds=body.turn_seconds,
        entropy=_digest(body.entropy),
        directors=tuple(dict.fromkeys(body.directors)),
        venue=body.venue,
        on_leave=body.on_leave,
        transcript=body.transcript,
    )
    if seats is None and call.player.is_backend:
        players = call.use(Games).plan(command).outcome.game.players
        command = structs.replace(command, seats=(Seat(),) * players)
    if guests := _guest_names(body):
        call.use(Games).plan(command)  # a game that is refused leaves no names behind
        await call.use(Guests).keep(game_id, me, guests)
    own_rows = partial(metadata.insert, metadata=body.metadata) if body.metadata else None
    snapshot = await call.use(Games).create(command, own_rows)
    call.use(MetadataCache).keep(game_id, body.metadata)
    return await call.use(Views).of(snapshot, me)


@route(
    "POST",
    "/v1/games/{game_id}/seats",
    access=SEAT_TAKERS,
    scope="play",
    keys="own",
    errors=("not_released", "seat_taken", "game_over"),
    body_example={"seat": 2, "entropy": "my own dice say 3 5 1 6 6 2"},
    example=examples.VIEW,
)
async def take_seat(call: Call, game_id: str, body: SeatRequest, allowed: Commands) -> View:
    """Take a seat.

    The game starts when the last seat is taken. A player may hold several seats. A table whose
    view has `matchmaking` takes nobody this way.
    """
    me = call.player.id
    await call.use(Lobby).check_room_for(me, game_id)
    sit = commands.TakeSeat(now_ms(), Actor("player", me), body.seat, _digest(body.entropy))
    outcome = await allowed.run(sit, retry_key(call, body))
    return await call.use(Views).of(outcome.snapshot, me)


@route(
    "POST",
    "/v1/games/{game_id}/bots",
    access=PLAYERS,
    scope="play",
    backends="too",
    keys="own",
    errors=("not_released", "seat_taken", "game_over", "illegal_action"),
    body_example={"seat": 2, "level": "club"},
    example=examples.VIEW,
)
async def seat_bot(call: Call, game_id: str, body: BotRequest, allowed: Commands) -> View:
    """Give an empty seat to a house bot.

    For whoever made the table, while it waits. A game with a house bot is not rated. At a table
    that matchmaking set, you may only while no other player sits there, and it then stops sending
    players to it.
    """
    me = call.player.id
    give = commands.GiveSeatToBot(now_ms(), Actor("player", me), body.seat, _installed(body.level))
    outcome = await allowed.run(give, retry_key(call, body))
    return await call.use(Views).of(outcome.snapshot, me)


@route(
    "DELETE",
    "/v1/games/{game_id}/seats/{seat}",
    access=PLAYERS,
    scope="play",
    backends="too",
    errors=("not_released", "game_over", "illegal_action"),
    example=examples.VIEW,
)
async def leave_seat(call: Call, game_id: str, seat: int, allowed: Commands) -> View:
    """Leave a seat before the start, or decline one that is reserved for you.

    A seat that you leave is open again, or reserved as it was. One that you decline is open.
    Whoever made the table can also take a house bot out of its seat. After the start, the action
    `resign` is the way out.
    """
    me = call.player.id
    outcome = await allowed.run(commands.LeaveSeat(now_ms(), Actor("player", me), seat))
    return await call.use(Views).of(outcome.snapshot, me)


async def _own_players(call: Call, body: NewGame) -> set[str]:
    """Those with a reserved seat whose back end the caller is."""
    reserved = [seat.player for seat in body.seats or () if isinstance(seat, ReservedSeat)]
    labels = await call.use(Accounts).labels(reserved)
    return {player for player, label in labels.items() if label.backend == call.player.id}


async def _check_room(call: Call, game_id: str, own_players: set[str]) -> None:
    lobby = call.use(Lobby)
    factor = call.node.settings.backend_factor if call.player.is_backend else 1
    await lobby.check_room_for(call.player.id, game_id, factor=factor)
    for player in own_players:
        await lobby.check_room_for(player, game_id, who=f"The player {player} has")


def _seat(choice: SeatChoice, me: str, own_players: set[str]) -> Seat:
    match choice:
        case MySeat():
            return Seat(player=me)
        case BotSeat():
            return Seat(bot=_installed(choice.level))
        case ReservedSeat() if choice.player in own_players:
            return Seat(player=choice.player)
        case ReservedSeat():
            return Seat(reserved=choice.player)
        case GuestSeat():
            return Seat(guest=True)
        case OpenSeat():
            return Seat()


def _installed(level: BotLevel) -> BotLevel:
    if level == "expert" and not compiled.is_installed():
        raise Problem("invalid_request", compiled.MISSING)
    return level


def _guest_names(body: NewGame) -> dict[int, str]:
    seats = enumerate(body.seats or ())
    return {number: normalised(seat.name) for number, seat in seats if isinstance(seat, GuestSeat)}


def _digest(entropy: str | None) -> str | None:
    return entropy_digest(entropy) if entropy else None


async def _check_players_exist(call: Call, body: NewGame) -> None:
    named = {f"directors[{index}]": player for index, player in enumerate(body.directors)}
    for index, seat in enumerate(body.seats or ()):
        if isinstance(seat, ReservedSeat):
            named[f"seats[{index}].player"] = seat.player
    known = await call.use(Accounts).players_among(named.values())
    for where, player in named.items():
        if player not in known:
            raise invalid(where, "no player has that id")
