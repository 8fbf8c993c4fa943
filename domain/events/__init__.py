"""Events: the past-tense facts that make up a game's log."""

from msgspec import Struct

from domain.events import deal, director, game, slips, table
from domain.events.base import Actor
from domain.time import Stamp

EventData = (
    game.GameCreated
    | game.SeatTaken
    | game.SeatLeft
    | game.GameStarted
    | game.Reseated
    | game.CutWon
    | game.TimeGivenBack
    | game.Resigned
    | game.Aborted
    | game.PoolShared
    | game.GameEnded
    | game.GameReleased
    | deal.Dealt
    | deal.Anted
    | deal.PhaseOpened
    | deal.CardTurned
    | deal.TrumpSet
    | deal.TrumpCalled
    | deal.DeclarerNamed
    | deal.ContractChosen
    | deal.Doubled
    | deal.BidMade
    | deal.Passed
    | deal.Declared
    | deal.Challenged
    | deal.Robbed
    | deal.CardsDrawn
    | deal.Discarded
    | deal.Stayed
    | deal.Dropped
    | deal.TrumpsAnnounced
    | deal.CardsShown
    | deal.HandShown
    | deal.Signalled
    | deal.CardPlayed
    | deal.TrickWon
    | deal.WentOut
    | deal.StakeRaised
    | deal.RaiseAccepted
    | deal.StakeAgreed
    | deal.Conceded
    | deal.ClaimMade
    | deal.ClaimAccepted
    | deal.ClaimRejected
    | deal.ClaimWithdrawn
    | deal.ClaimSettled
    | deal.DealStopped
    | deal.DealScored
    | deal.StakePaid
    | deal.DealerChosen
    | table.LedOutOfTurn
    | table.RevokeClaimed
    | table.RevokeAdmitted
    | table.PlayRewound
    | table.PenaltyNoted
    | table.RedealAsked
    | table.RedealAccepted
    | table.RedealRejected
    | table.DealThrownIn
    | table.TrickCounted
    | table.ScoreAccepted
    | director.DisputeOpened
    | director.DisputeWithdrawn
    | director.RulingMade
    | director.DirectorLooked
    | director.SeatSubstituted
    | director.Forfeited
    | director.ForfeitMoved
    | director.ForfeitUndone
    | director.TableReplaced
    | director.DisputeAnswered
    | table.RedealDemanded
    | game.SeatTakenOver
    | game.SeatAway
    | game.SeatBack
    | game.SeatDeclined
    | game.BotsSeated
    | game.RematchOffered
    | slips.SlipWritten
    | slips.SlipConfirmed
    | slips.SlipCounted
    | game.SeatMoved
    | game.SeatGivenToBot
)


class Event(Struct, frozen=True, gc=False, omit_defaults=True):
    """What is hashed and stored."""

    seq: int
    at: Stamp
    by: Actor
    data: EventData
