from dataclasses import replace
from random import Random

import msgspec
import pytest

from domain import rulesets
from domain.events import Event
from domain.events.base import Actor
from domain.game.aggregate import decide, fold
from domain.game.chain import GENESIS, seal
from domain.game.commands import Act
from domain.rules.turn import legal, to_act
from domain.rulesets import RULESETS, find_ruleset
from domain.time import millis
from projections.records.record import FORMAT, read_json, read_record, with_hash
from projections.records.verify import verify, verify_events
from tests.domain.random_games import play_randomly
from tests.domain.table import Table, creation
from tests.formats.frozen import FORMATS, read


def records(pattern):
    paths = sorted(path for folder in FORMATS for path in folder.glob(f"records/{pattern}.gz"))
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parts[-3]}-{p.stem}")


def test_the_present_format_and_every_one_before_it_is_frozen():
    assert {int(folder.name) for folder in FORMATS} >= set(range(1, FORMAT + 1))


@pytest.mark.parametrize("key", RULESETS)
@pytest.mark.parametrize("state", ["finished", "unfinished"])
def test_every_ruleset_has_frozen_records(key, state):
    assert any((folder / f"records/{key}.{state}.json.gz").exists() for folder in FORMATS)


@records("*")
def test_a_frozen_record_verifies(path):
    assert verify(read_record(read(path))).fault is None


@records("*.unfinished.json")
def test_a_frozen_game_plays_on_to_its_end(path):
    stored, luck = read_record(read(path)).events, Random(path.name)
    events = msgspec.convert(stored, list[Event])
    game = fold(events)
    assert game.status == "playing"
    while not game.ended:
        seat = to_act(game)[0]
        by = Actor("player", game.seats[seat].player)
        news = decide(game, Act(millis(game.at), by, luck.choice(legal(game, seat))))
        game = fold(news, game)
        events += news

    whole = [read_json(with_hash(one)) for one in seal(GENESIS, events)]
    assert whole[: len(stored)] == stored
    assert verify_events(whole).fault is None


def test_a_corrected_rule_changes_new_games_and_leaves_old_ones_alone(monkeypatch):
    record = read_record(read(FORMATS[0] / "records/trumps.finished.json.gz"))
    old = find_ruleset("trumps", 1)

    def corrected_rules(options):
        return replace(old.rules(options), score=lambda game: (2, 0, 2, 0))

    corrected = replace(old, version=RULESETS["trumps"].version + 1, rules=corrected_rules)
    monkeypatch.setitem(RULESETS, "trumps", corrected)
    monkeypatch.setitem(rulesets._BY_VERSION, ("trumps", corrected.version), corrected)
    new = Table(creation("trumps", {"hands": 1}))
    play_randomly(new, Random(1))
    assert new.game.scores == (2, 0, 2, 0)
    assert verify(record).fault is None

    changed_in_place = replace(old, rules=corrected_rules)
    monkeypatch.setitem(rulesets._BY_VERSION, ("trumps", 1), changed_in_place)
    assert "data.points" in verify(record).fault.detail
