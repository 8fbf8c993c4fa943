"""From an event back to the command behind it, so that a log can be decided all over again."""

from msgspec.structs import asdict

from domain import actions
from domain.actions import Action
from domain.events import Event, EventData, deal, director, game, slips, table
from domain.game import commands
from domain.game.commands import Command
from domain.time import millis

_BARE_ACTIONS: dict[type, Action] = {
    deal.Passed: actions.Pass(),
    deal.Declared: actions.Declare(),
    deal.Challenged: actions.Contre(),
    deal.Robbed: actions.Rob(),
    deal.Dropped: actions.Drop(),
    deal.StakeRaised: actions.Raise(),
    deal.RaiseAccepted: actions.AcceptRaise(),
    deal.Conceded: actions.Concede(),
    deal.ClaimAccepted: actions.AcceptClaim(),
    deal.ClaimRejected: actions.RejectClaim(),
    deal.ClaimWithdrawn: actions.WithdrawClaim(),
    table.RevokeAdmitted: actions.CorrectRevoke(),
    table.RedealAsked: actions.Redeal(),
    table.RedealAccepted: actions.AcceptRedeal(),
    table.RedealRejected: actions.RejectRedeal(),
    table.RedealDemanded: actions.DemandRedeal(),
    table.TrickCounted: actions.Count(),
    table.ScoreAccepted: actions.AcceptScore(),
    game.Resigned: actions.Resign(),
    game.SeatBack: actions.ComeBack(),
}


def command_behind(event: Event) -> Command | None:
    """For the first event of an append. None if no command starts with such an event."""
    at, by, data = millis(event.at), event.by, event.data
    match data:
        case game.GameCreated():
            given = asdict(data)
            for derived in ("hand_set", "commitment", "salt"):
                del given[derived]
            return commands.CreateGame(at, by, **given) if data.secret else None
        case game.SeatTaken():
            return commands.TakeSeat(at, by, data.seat, data.entropy)
        case game.SeatLeft() | game.SeatDeclined():
            return commands.LeaveSeat(at, by, data.seat)
        case game.SeatMoved():
            return commands.MoveSeat(at, by, data.seat, data.game)
        case game.SeatGivenToBot():
            return commands.GiveSeatToBot(at, by, data.seat, data.level)
        case game.BotsSeated():
            return commands.SeatBots(at, by, data.level)
        case game.RematchOffered():
            return commands.OfferRematch(at, by, data.game)
        case slips.SlipWritten():
            return commands.WriteSlip(at, by, data.slip, data.seat, data.version, data.unconfirmed)
        case slips.SlipConfirmed():
            return commands.ConfirmSlip(at, by, data.slip, data.seat, data.version)
        case game.Aborted() if by.type == "player":
            return commands.Act(at, by, actions.Abort())
        case game.Aborted():
            return commands.CallOff(at, by)
        case game.Resigned() if by.type == "clock":
            return commands.Abandon(at, by)
        case game.SeatAway():
            return commands.MarkAway(at, by, data.seat)
        case game.TimeGivenBack():
            return commands.GiveTimeBack(at, by, millis(data.since), millis(data.until))
        case game.GameReleased():
            return commands.Release(at, by)
        case director.DisputeOpened():
            return commands.OpenDispute(
                at, by, data.event, data.statement_digest, data.seat, data.private
            )
        case director.DisputeAnswered():
            return commands.AnswerDispute(at, by, data.dispute, data.statement_digest, data.seat)
        case director.DisputeWithdrawn():
            return commands.WithdrawDispute(at, by, data.dispute)
        case director.RulingMade():
            given = asdict(data)
            for derived in ("scored", "also_supersedes", "restores"):
                del given[derived]
            follows = bool(data.also_supersedes or data.restores)
            return commands.MakeRuling(at, by, **given, follows_appeals=follows)
        case director.DirectorLooked():
            return commands.Look(at, by)
        case director.SeatSubstituted():
            return commands.Substitute(at, by, data.seat, data.player, data.bot)
        case director.Forfeited():
            return commands.Forfeit(at, by, data.seats)
        case director.ForfeitMoved():
            return commands.MoveForfeit(at, by, data.seats)
        case director.ForfeitUndone():
            return commands.UndoForfeit(at, by, data.secret)
        case director.TableReplaced():
            return commands.ReplaceTable(at, by)
    action = action_behind(data)
    return commands.Act(at, by, action, getattr(data, "seat", None)) if action else None


def action_behind(data: EventData) -> Action | None:
    """The action that a seat takes to cause such an event, if there is one."""
    match data:
        case deal.CardPlayed():
            return actions.PlayCard(data.card, data.civil)
        case table.LedOutOfTurn():
            return actions.PlayCard(data.card)
        case deal.TrumpCalled():
            return actions.CallTrump(data.suit)
        case deal.ContractChosen():
            return actions.ChooseContract(data.contract)
        case deal.Doubled():
            return actions.Double(data.cards)
        case deal.BidMade():
            return actions.Bid(data.tricks)
        case deal.Discarded() if data.card:
            return actions.Discard(data.card)
        case deal.Stayed():
            return actions.Stay(data.cards)
        case deal.Signalled() if data.card:
            return actions.Signal(data.card)
        case deal.DealerChosen():
            return actions.ChooseDealer(data.dealer)
        case deal.ClaimMade():
            return actions.Claim(data.tricks)
        case table.RevokeClaimed():
            return actions.ClaimRevoke(data.offender, data.trick, data.remedy)
    return _BARE_ACTIONS.get(type(data))
