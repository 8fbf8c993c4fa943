import json

import pytest
from click.testing import CliRunner

from domain.events.game import SetDeal
from service.commands.verify import command
from tests.projections.logs import Played, first, rechained


@pytest.fixture
def verify(tmp_path):
    def run(record, *flags):
        path = tmp_path / "record.json"
        path.write_text(record if isinstance(record, str) else json.dumps(record))
        done = CliRunner().invoke(command, [str(path), *flags], catch_exceptions=False)
        return done.exit_code, done.output

    return run


def test_it_says_what_a_record_leaves_unproved(verify):
    status, output = verify(Played(entropy=(0,)).record())
    assert status == 0
    for caveat in ("No --key was given", "could have chosen the cards", "has not ended"):
        assert caveat in output


def test_it_says_when_deals_were_set_by_hand(verify):
    deal = SetDeal((("AS", "KS", "QS", "JS", "TS"), ("AH", "KH", "QH", "JH", "TH")))
    status, output = verify(Played("french-ruff", options={"players": 2}, deals=(deal,)).record())
    assert status == 0
    assert "set 1 by hand" in output
    assert "every shuffle follows" not in output


def test_it_names_the_first_bad_event(verify):
    record = Played().play(turns=4).record()
    for seq in (9, 11):
        record["events"][seq - 1]["at"] = "2030-01-01T00:00:00.000Z"
    status, output = verify(record)
    assert (status, output.split(".")[0]) == (1, "FAILED at seq 9 (chain)")


def test_a_forged_record_cannot_write_on_the_terminal(verify):
    record = Played().record()
    first(record, "game_created")["data"]["ruleset"] = "\x1b[2K\rOK\n"
    status, output = verify(rechained(record))
    assert (status, output[:-1].isprintable()) == (1, True)


@pytest.mark.parametrize(
    ("content", "flags", "cause"),
    [("<html>", [], "not JSON at line 1"), ("{}", ["--key", "nonsense"], "64 hex digits")],
)
def test_what_cannot_be_read_gets_a_message(verify, content, flags, cause):
    status, output = verify(content, *flags)
    assert (status, cause in output) == (1, True)
