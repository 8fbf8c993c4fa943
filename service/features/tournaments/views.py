"""From a tournament's state to the shapes that its routes answer with."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property, partial

from msgspec import msgpack
from msgspec.structs import asdict, replace

from domain.time import stamp
from domain.tournament import keys, knockout
from domain.tournament.decide import why_no_next_round
from domain.tournament.events import Table
from domain.tournament.matchpoints import deal_points, score_deal, top
from domain.tournament.pairing import planned_rounds
from domain.tournament.state import Round, Status, Tournament
from domain.tournament.tables import key_number, table_secret
from projections.standings.csv_file import rounded
from projections.standings.ranking import Standing, standings
from service.access.invites import invite_from
from service.access.tournaments import invite_to
from service.features.tournaments import shapes
from service.features.tournaments.store import LoadedTournament


def people(state: Tournament) -> set[str]:
    seated = (player for round_ in state.rounds for player in round_.sat_at)
    entered = (player for entrant in state.entrants for player in entrant.players + entrant.left)
    return {
        state.organizer,
        *state.directors,
        *state.appeals,
        *state.entries,
        *state.former_entries,
        *entered,
        *seated,
    }


class TournamentViews:
    def __init__(self, loaded: LoadedTournament, names: Mapping[str, str]) -> None:
        self.loaded = loaded
        self.state = loaded.state
        self.names = names
        self._round_key = cache(partial(keys.round_key, loaded.secret))

    @cached_property
    def names_key(self) -> int:
        return hash(frozenset(self.names.items()))

    def tournament(self) -> shapes.TournamentView:
        state = self.state
        conditions = asdict(replace(state.conditions, rounds=planned_rounds(state)))
        return shapes.TournamentView(
            id=state.id,
            name=self.loaded.name,
            status=state.status,
            created_at=stamp(self.loaded.created_at),
            **conditions,
            organizer=self._participants([state.organizer])[0],
            directors=self._participants(state.directors),
            entries=len(
                {p for entrant in state.entrants for p in entrant.players} or state.entries
            ),
            round=len(state.rounds),
            commitment=state.commitment,
            unverified_deals=bool(state.seals),
            seq=self.loaded.head.seq,
            hash=self.loaded.head.hash.hex(),
            appeals=self._participants(state.appeals),
            invite=invite_to(state, self.loaded.secret),
            round_opened_at=self.loaded.head.last_round_opened_at if state.open_round else None,
            can_go_on=state.status == "playing"
            and not state.open_round
            and not why_no_next_round(state),
        )

    def entries(self) -> list[shapes.TournamentEntry]:
        if not self.state.entrants:
            return self.entries_of(self.state.entries)
        return list(self._after_the_start().values())

    def entry(self, player: str) -> shapes.TournamentEntry:
        return self.entries_of([player])[0]

    def entries_of(self, players: Iterable[str]) -> list[shapes.TournamentEntry]:
        find = (
            self._after_the_start().__getitem__ if self.state.entrants else self._before_the_start
        )
        return [find(player) for player in players]

    def _before_the_start(self, player: str) -> shapes.TournamentEntry:
        partner = self.state.entries[player].partner if self.state.entrant_size > 1 else None
        theirs = self.state.entries.get(partner or "")
        confirmed = partner is None or (theirs is not None and theirs.partner == player)
        name = self.names.get(player)
        return shapes.TournamentEntry(player, name, partner, confirmed, None, withdrawn=False)

    def _after_the_start(self) -> dict[str, shapes.TournamentEntry]:
        """A player who has been in several entrants is listed with the one that they play for."""
        return {
            player: shapes.TournamentEntry(
                player,
                self.names.get(player),
                partner=next((other for other in entrant.players if other != player), None),
                confirmed=True,
                entrant=entrant.number,
                withdrawn=entrant.withdrawn or player in entrant.left,
            )
            for entrant in sorted(self.state.entrants, key=lambda one: not one.withdrawn)
            for player in entrant.players + entrant.left
        }

    def round(self, round_: Round) -> shapes.TournamentRound:
        byes = [
            shapes.TournamentBye(bye, self._participants(self.state.entrants[bye - 1].players))
            for bye in round_.byes
        ]
        status: Status = "finished" if round_.closed else "playing"
        return shapes.TournamentRound(round_.number, status, len(round_.tables), byes)

    def table(self, round_: Round, table: Table) -> shapes.TournamentTable:
        shown = None
        if result := round_.results.get(table.number):
            shown = shapes.TournamentResult(
                list(result.scores), list(result.places), list(result.defaulted), result.void
            )
        status: Status = "finished" if result else "playing"
        invite = None
        if self.state.conditions.visibility == "private":
            key = self._round_key(key_number(round_.number, table))
            invite = invite_from(table_secret(self.state, table, key), table.game)
        seats, void = self._seats(table), bool(result and result.void)
        return shapes.TournamentTable(
            round_.number, table.number, table.game, status, seats, shown, invite, void
        )

    def named(self, line: shapes.StandingLine) -> shapes.StandingLine:
        return replace(line, players=self._participants(one.player for one in line.players))

    def deal(self, round_: Round, number: int) -> shapes.DuplicateDeal:
        results = [round_.results[table.number] for table in round_.tables]
        earned = score_deal(results, number, self.state.conditions.sides)
        side_by_side = [
            shapes.DealAtTable(
                table.number,
                table.game,
                self._seats(table),
                list(points) if (points := deal_points(result, number)) else None,
                [rounded(seat) for seat in matchpoints],
            )
            for table, result, matchpoints in zip(round_.tables, results, earned, strict=True)
        ]
        return shapes.DuplicateDeal(round_.number, number, top(len(results)), side_by_side)

    def _participants(self, players: Iterable[str]) -> list[shapes.Participant]:
        return [shapes.Participant(player, self.names.get(player)) for player in players]

    def _seats(self, table: Table) -> list[shapes.TournamentSeat]:
        return [
            shapes.TournamentSeat(
                seat.player, self.names.get(seat.player or ""), seat.entrant, side
            )
            for seat, side in zip(table.seats, self.state.conditions.sides, strict=True)
        ]


def standing_lines(state: Tournament) -> bytes:
    """A list of `StandingLine` in MessagePack. They have no names, which can change."""
    out = knockout.knocked_out(state) if state.knockout else {}
    lines = map(_unnamed, standings(state))
    return msgpack.encode([replace(line, knocked_out=out.get(line.entrant)) for line in lines])


def _unnamed(line: Standing) -> shapes.StandingLine:
    lead = line.ahead_on
    return shapes.StandingLine(
        rank=line.rank,
        entrant=line.entrant.number,
        players=[shapes.Participant(player, None) for player in line.entrant.players],
        points=rounded(line.points),
        percentage=None if line.percentage is None else rounded(line.percentage),
        score=line.score,
        wins=line.wins,
        tie_breaks={name: rounded(value) for name, value in line.tie_breaks.items()},
        withdrawn=line.entrant.withdrawn,
        ahead_on=lead
        and shapes.TieBreakLead(lead.tie_break, rounded(lead.own), rounded(lead.next)),
        games=[
            shapes.StandingGame(
                round=outcome.round,
                table=outcome.table.number if outcome.table else None,
                game=outcome.table.game if outcome.table else None,
                points=rounded(outcome.points),
                score=outcome.score,
                place=outcome.place,
            )
            for outcome in line.outcomes
        ],
    )
