"""From a tournament's state to the shapes that its routes answer with."""

from collections.abc import Iterable, Mapping

from msgspec.structs import asdict, replace

from domain.time import stamp
from domain.tournament.events import Table
from domain.tournament.matchpoints import deal_points, score_deal, top
from domain.tournament.state import Round, Status, Tournament
from projections.standings.csv_file import rounded
from projections.standings.ranking import Standing
from service.tournaments import shapes
from service.tournaments.store import LoadedTournament


def people(state: Tournament) -> set[str]:
    seated = (player for round_ in state.rounds for player in round_.sat_at)
    entered = (player for entrant in state.entrants for player in entrant.players)
    return {state.organizer, *state.directors, *state.entries, *entered, *seated}


class TournamentViews:
    def __init__(self, folded: LoadedTournament, names: Mapping[str, str]) -> None:
        self.folded = folded
        self.state = folded.state
        self.names = names

    def tournament(self) -> shapes.TournamentView:
        state = self.state
        conditions = asdict(replace(state.conditions, rounds=state.planned_rounds))
        return shapes.TournamentView(
            id=state.id,
            name=self.folded.name,
            status=state.status,
            created_at=stamp(self.folded.created_at),
            **conditions,
            organizer=self._participants([state.organizer])[0],
            directors=self._participants(state.directors),
            entries=len(state.entries),
            round=len(state.rounds),
            commitment=state.commitment,
            unverified_deals=bool(state.seals),
            seq=self.folded.head.seq,
            hash=self.folded.head.hash.hex(),
        )

    def entries(self) -> list[shapes.TournamentEntry]:
        if not self.state.entrants:
            return [self.entry(player) for player in self.state.entries]
        return [
            shapes.TournamentEntry(
                player,
                self.names.get(player),
                partner=next((other for other in entrant.players if other != player), None),
                confirmed=True,
                entrant=entrant.number,
                withdrawn=entrant.withdrawn,
            )
            for entrant in self.state.entrants
            for player in entrant.players
        ]

    def entry(self, player: str) -> shapes.TournamentEntry:
        partner = self.state.entries[player].partner
        theirs = self.state.entries.get(partner or "")
        confirmed = partner is None or (theirs is not None and theirs.partner == player)
        name = self.names.get(player)
        return shapes.TournamentEntry(player, name, partner, confirmed, None, withdrawn=False)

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
        return shapes.TournamentTable(
            round_.number, table.number, table.game, status, self._seats(table), shown
        )

    def standing(self, line: Standing) -> shapes.StandingLine:
        return shapes.StandingLine(
            rank=line.rank,
            entrant=line.entrant.number,
            players=self._participants(line.entrant.players),
            points=rounded(line.points),
            percentage=None if line.percentage is None else rounded(line.percentage),
            score=line.score,
            wins=line.wins,
            tie_breaks={name: rounded(value) for name, value in line.tie_breaks.items()},
            withdrawn=line.entrant.withdrawn,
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
