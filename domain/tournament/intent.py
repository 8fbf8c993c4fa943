"""From events back to the command behind them, so that a log can be decided all over again."""

from collections.abc import Sequence

from domain.tournament import commands, events
from domain.tournament.state import Tournament


def command_behind(
    state: Tournament | None, facts: Sequence[events.TournamentFact]
) -> commands.Command:
    """`facts` is the rest of the log. Raises ValueError for a key that is not hex."""
    match fact := facts[0]:
        case events.TournamentCreated():
            return commands.Create(
                fact.id, fact.organizer, fact.conditions, fact.commitment, fact.version
            )
        case events.TournamentRenamed():
            return commands.Amend(renamed=True)
        case events.ConditionsChanged(conditions):
            return commands.Amend(conditions)
        case events.DirectorsAppointed(directors, appeals):
            return commands.Appoint(directors, appeals)
        case events.PlayerEntered():
            return commands.Enter((fact,))
        case events.EnteredLate(players):
            partner = players[1] if len(players) > 1 else None
            return commands.Enter((events.PlayerEntered(players[0], partner, None),), late=True)
        case events.PlayerWithdrew(player, alone):
            return commands.Withdraw(player, alone)
        case events.PlayerReinstated(player):
            return commands.Reinstate(player)
        case events.DealsUploaded(uploader, seals):
            return commands.UploadDeals(uploader, seals)
        case events.TournamentStarted(key):
            return commands.Start(bytes.fromhex(key))
        case events.RoundOpened():
            return commands.OpenRound()
        case events.RoundRedrawn(number):
            return commands.Redraw(number)
        case events.RoundTakenBack(number):
            return commands.TakeRoundBack(number)
        case events.TableReopened(number, table, seq, director):
            return commands.ReopenTable(number, table, seq, director)
        case events.PlayerSubstituted(player, substitute, director, table):
            return commands.Substitute(player, substitute, director, at_once=table is not None)
        case events.TableScored():
            together = facts[: _published_together(state, fact, facts)]
            return commands.Score(tuple(f for f in together if isinstance(f, events.TableScored)))
        case events.RoundClosed(_, key, deals):
            return commands.CloseRound(bytes.fromhex(key), deals)
        case events.TournamentEnded():
            return commands.Finish()


def _published_together(
    state: Tournament | None, first: events.TableScored, facts: Sequence[events.TournamentFact]
) -> int:
    """In duplicate, up to the last result that the open round lacks."""
    live = state.open_round if state and state.duplicate else None
    if live is None or live.number != first.round or first.table in live.results:
        return 1
    lacking = {table.number for table in live.tables} - live.results.keys()
    for together, fact in enumerate(facts, 1):
        if not isinstance(fact, events.TableScored):
            return together
        if fact.round == live.number:
            lacking.discard(fact.table)
        if not lacking:
            return together
    return len(facts)
