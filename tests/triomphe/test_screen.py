import json
from random import Random

import pytest
from click.testing import CliRunner

from domain.actions import PlayCard
from domain.bots import club
from domain.rules.turn import to_act
from domain.search.best_play import BestPlay, Stage
from domain.search.kernel import PLAIN
from domain.view.game_view import view
from domain.view.redaction import seated
from service.commands.screen import command
from tests.projections.logs import Played
from triomphe import compiled
from triomphe.screen import Evidence, screen

HEAD = b'{"type":"player","format":1,"id":"p0","name":"Ann","cursor":""}\n'
END = b'{"type":"end"}\n'


def game_line(deals, cheat=None):
    """All play as `club` does, but the cheat, who near the end sees every hand."""
    played, luck = Played(options={"hands": deals}), Random(1)
    while not (game := played.game).ended:
        seat = to_act(game)[0]
        action = club.choose(view(game, seated(seat), seat))
        if seat == cheat and game.current.tricks_left <= 6:
            values = BestPlay([Stage(compiled.kernel, 10**7)]).values(game, seat, "tricks")
            action = PlayCard(luck.choice([c for c in values if values[c] == max(values.values())]))
        played.act(seat, action)
    return b'{"type":"game","id":"g1","names":{"p0":"Ann"},"record":%s}\n' % played.encoded()


@pytest.fixture(scope="module")
def one_deal():
    return game_line(1)


@pytest.fixture
def run(tmp_path):
    def on(content, *flags):
        (file := tmp_path / "export.ndjson").write_bytes(content)
        return CliRunner().invoke(command, [str(file), *flags])

    return on


@pytest.mark.skipif(not compiled.is_installed(), reason="numba is not installed")
def test_a_player_who_sees_all_the_hands_is_flagged_and_nobody_else(run):
    players = json.loads(run(HEAD + game_line(60, cheat=2) + END, "--json").stdout)["players"]
    assert [(one["player"], one["flagged"]) for one in players[:1]] == [("p2", True)]
    assert [one["flagged"] for one in players[1:]] == [False] * 3


def test_a_few_lucky_cards_flag_nobody():
    evidence = Evidence()
    for _ in range(5):
        evidence.add([0.5, *[-0.5] * 9])
    assert (evidence.score, evidence.is_flagged) == (6.71, False)


def test_a_game_that_is_in_two_joined_exports_counts_once(one_deal):
    export = [HEAD, one_deal, END]
    assert screen(export * 2, PLAIN) == screen(export, PLAIN)


def test_the_table_names_players_and_says_what_a_flag_is(run, one_deal):
    printed = run(HEAD + one_deal + END).stdout
    assert ("p0 Ann" in printed, "never proof" in printed) == (True, True)


def test_a_file_that_cannot_be_screened_gets_its_cause(run, one_deal):
    forged = one_deal.replace(b'"card":"AS"', b'"card":"2S"', 1)
    for content, cause in (
        (b"", "it is empty"),
        (b'{"format":1}', "not an export"),
        (b"[Board 1]", "not JSON"),
        (HEAD + one_deal, "stops before its `end` line"),
        (HEAD + forged + END, "does not verify"),
    ):
        done = run(content)
        assert (done.exit_code, cause in done.stderr) == (1, True), done.stderr
