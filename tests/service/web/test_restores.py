"""Pages that are open while the database is restored from a backup."""

import pytest
from playwright.sync_api import expect

from tests.harness import ok
from tests.service.features.directors.test_slips import write
from tests.service.features.tournaments.organising import SINGLES, Event
from tests.service.web.browsing import PHONE, cards, expect_seq, open_tab
from tests.service.web.games import play, trumps
from tests.service.web.test_score_pad import family, give, save, slips_written

MEANT = ["net::ERR_", "409", "503"]
TOLD = "The server has gone back to an earlier copy of this game"


@pytest.fixture
def restorable(serve, sqlite_store):
    return serve(sqlite_store)


def test_an_open_game_goes_back_with_the_server_and_says_so(restorable, visit):
    ann = restorable.api.register()
    game = trumps(ann)
    page = visit(f"/games/{game}", ann, site=restorable.url, tolerate=MEANT)
    before = ann.view(game)["seq"]
    with restorable.going_back():
        expect_seq(page, play(ann, game, "AS", "2S")["seq"])
    expect_seq(page, before)
    expect(page.locator(".notice")).to_contain_text(TOLD)
    page.locator("button[data-card='KS']").click()
    expect(page.locator(".trick [data-card='KS']")).to_be_visible()
    assert cards(page, ".trick") == {"KS"}


@pytest.mark.deep
def test_a_page_that_was_offline_meanwhile_does_not_mix_the_two_histories(restorable, visit):
    ann = restorable.api.register()
    game = trumps(ann)
    page = visit(f"/games/{game}", site=restorable.url, tolerate=MEANT)
    with restorable.going_back():
        expect_seq(page, play(ann, game, "AS")["seq"])
        page.context.set_offline(True)
    latest = play(ann, game, "KS", "2S")["seq"]
    page.context.set_offline(False)
    expect_seq(page, latest)
    told = open_tab(page, "Timeline")
    expect(told).to_contain_text("plays K")
    expect(told).not_to_contain_text("plays A")


@pytest.mark.deep
def test_a_broadcast_drops_a_deal_that_was_lost_and_played_again(restorable, visit):
    options = {"players": 2, "hands": 3}
    event = Event(restorable, 2, **SINGLES | {"options": options}, broadcast=True).start()
    (table,) = event.tables()
    page = visit(f"/tournaments/{event.id}?view=broadcast", site=restorable.url, tolerate=MEANT)
    with restorable.going_back():
        event.take_all_tricks(table, seat=0)
        expect(page.locator(".position.live")).to_be_visible()
        page.context.set_offline(True)
    event.take_all_tricks(table, seat=1)
    page.context.set_offline(False)
    expect(page.locator(".notice")).to_contain_text(TOLD)


@pytest.mark.deep
def test_a_slip_saved_offline_does_not_replace_one_written_after_the_restore(restorable, visit):
    host, game = family(restorable.api)
    with restorable.going_back():
        for tricks in (13, 12, 11):
            ok(write(host, game, {"deal": 1, "tricks": [tricks, 13 - tricks, 0, 0]}))
        page = visit(f"/games/{game}", host, size=PHONE, site=restorable.url, tolerate=MEANT)
        give(page, "Tricks taken", Ayşe=4)
        page.context.set_offline(True)
        save(page, "this phone keeps it")
    for deal in (1, 2):
        ok(write(host, game, {"deal": deal, "tricks": [7, 6, 0, 0]}))
    page.context.set_offline(False)
    expect(page.get_by_text("Somebody else has just written this deal")).to_be_visible()
    assert len(slips_written(host, game)) == 2
