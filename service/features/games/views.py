"""Views with the players' names on them, at present or at any earlier event."""

from collections.abc import Sequence

from msgspec import UNSET

from domain.events import Event, deal, director
from domain.events.game import SeatAway, SeatBack, TimeGivenBack
from domain.game.chain import Sealed
from domain.rules.turn import refusal_to_seat_bots, usual_seat
from domain.state.game import Game
from domain.view.game_view import View, view
from domain.view.redaction import SPECTATOR, SeenEvent, Viewer, redact
from projections.replay.deals import steps
from service.access.games import at_the_table, invite_shown_to, usual_viewer
from service.features.accounts.accounts import Accounts
from service.features.games.explaining import Explainer
from service.features.games.games import Games
from service.features.games.guests import Guests
from service.features.games.matchmaking import seekers
from service.features.games.metadata import MetadataCache
from service.features.games.snapshot import Snapshot
from service.languages import Language
from service.runtime.caches import Caches
from service.runtime.errors import invalid
from service.runtime.parts import Part
from service.storage.base import Database

_MOST_ASIDES = 200
_ASIDES = (
    deal.Signalled,
    director.DirectorLooked,
    director.DisputeAnswered,
    director.DisputeOpened,
    director.DisputeWithdrawn,
    director.RulingMade,
    SeatAway,
    SeatBack,
    TimeGivenBack,
)


def seen_by(viewer: Viewer, sealed: Sequence[Sealed[Event]]) -> list[SeenEvent]:
    return [redact(one.event, one.hash, viewer) for one in sealed]


class Views(Part):
    def __init__(
        self,
        db: Database,
        games: Games,
        accounts: Accounts,
        guests: Guests,
        metadata: MetadataCache,
        caches: Caches,
    ) -> None:
        self._metadata = metadata
        self._db = db
        self._guests = guests
        self._explainer = Explainer(games, caches)
        self._games = games
        self._accounts = accounts

    async def of(
        self,
        snapshot: Snapshot,
        player: str | None,
        viewer: Viewer | None = None,
        seat: int | None = None,
        explain_in: Language | None = None,
    ) -> View:
        """A `viewer` or `seat` that is given must be one that the player has a right to."""
        game = snapshot.game
        if seat is None and (own := game.seats_of(player)):
            seat = usual_seat(game, own)
        is_creator = player is not None and player == game.creator
        labels = await self._accounts.labels(
            [s.player for s in game.seats_with_leavers if s.player]
        )
        shown = view(
            game,
            viewer or usual_viewer(game, player),
            seat,
            head=snapshot.hash,
            names={player: label.name for player, label in labels.items()},
            is_creator=is_creator,
        )
        for one in shown.seats:
            if one.player in labels:
                one.program = labels[one.player].is_program
                one.short_name = labels[one.player].short_name or UNSET
        if is_creator:
            shown.metadata = await self._metadata.of(game.id) or UNSET
        if game.in_person and any(one.guest for one in game.seats):
            for number, name in (await self._guests.names(game.id)).items():
                if game.seats[number].guest:
                    shown.seats[number].name = name
        if invite := invite_shown_to(game, player):
            shown.invite = invite
        if player and (game.status == "waiting" or game.moved_away):
            await self._add_seating(shown, game, player)
        if explain_in:
            await self._explainer.explain(shown, game, explain_in)
        return shown

    async def _add_seating(self, shown: View, game: Game, player: str) -> None:
        shown.moved_to = game.moved_to(player) or UNSET
        shown.may_seat_bots = UNSET if refusal_to_seat_bots(game, player) else True
        if game.in_matchmaking and [one.player for one in game.seats if one.player] == [player]:
            shown.awaited_partner = await seekers.partner_named(self._db, game.id, player) or UNSET

    async def at(
        self,
        now: Snapshot,
        seq: int,
        player: str | None,
        viewer: Viewer | None,
        seat: int | None,
        explain_in: Language | None = None,
    ) -> View:
        """Without a `viewer`, the game as this player saw it then, even if it is released now."""
        if seq > now.game.seq:
            raise invalid("at", f"the game has only {now.game.seq} events")
        then = await self._games.snapshot_at(now.game.id, seq)
        shown = await self.of(
            then, player, viewer or at_the_table(then.game, player), seat, explain_in
        )
        shown.think_ms = await self._think_time(then, now) if shown.to_act else None
        return shown

    async def _think_time(self, then: Snapshot, now: Snapshot) -> int | None:
        game = then.game
        upto = min(now.game.seq, game.seq + _MOST_ASIDES)
        since = await self._games.log.events(game.id, game.decision - 1, upto)
        for step in steps(redact(one.event, one.hash, SPECTATOR) for one in since):
            if step.seq > game.seq and not isinstance(step.data, _ASIDES):
                return step.think_ms
        return None
