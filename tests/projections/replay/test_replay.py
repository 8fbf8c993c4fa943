"""The replay follows from the events that its reader may see."""

from domain.events.deal import CardPlayed
from domain.view.redaction import AFTER_RELEASE, redact, seated
from projections.replay.deals import replay
from tests.domain.random_games import every_variant, random_game
from tests.domain.table import given


def replayed(table, viewer=AFTER_RELEASE):
    return replay(redact(event, b"", viewer) for event in table.log)


@every_variant
def test_a_replay_has_every_card_played_and_every_score(case):
    table, _ = random_game(case)
    deals = replayed(table).deals
    assert [d.points for d in deals if d.points] == [row.points for row in table.game.sheet]
    in_tricks = sum(len(d.trick) + sum(len(trick.plays) for trick in d.tricks) for d in deals)
    in_steps = sum(isinstance(step.data, CardPlayed) for d in deals for step in d.steps)
    assert in_tricks + in_steps == len(table.facts(CardPlayed))
    assert [t.winner for t in deals[-1].tricks] == [t.winner for t in table.game.deal.tricks]


def test_in_mid_deal_a_seat_gets_its_own_hand_and_no_stock():
    (deal,) = replayed(given("triomphe"), seated(1)).deals
    assert [hand is not None for hand in deal.hands] == [False, True, False, False]
    assert deal.stock == ()


def test_a_think_time_runs_from_the_opening_of_the_choice():
    table = given("trumps", trump="S")
    for table.now in (1500, 1700):
        table.play(table.legal_cards()[0])
    assert [play.think_ms for play in replayed(table).deals[0].trick] == [1500, 200]
