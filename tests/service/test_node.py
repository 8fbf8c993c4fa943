import dataclasses

import pytest

from service import node
from service.features.declaration import Feature
from service.features.games.games import Games
from service.runtime.parts import MissingPart
from service.settings import Settings
from tests.harness import ROOT


class Undeclared:
    async def run(self):
        pass


class Scoreboard:
    def __init__(self, games: Games):
        self.games = games


def needs_undeclared(other: Undeclared) -> Scoreboard:
    raise AssertionError("made without its part")


def test_every_folder_of_features_is_a_declared_feature():
    folders = {path.parent.name for path in ROOT.glob("service/features/*/__init__.py")}
    libraries = {"publishing", "solver"}  # other features and the commands call them
    assert folders - libraries == set(node.FOLDERS)


async def test_a_new_feature_gets_the_parts_that_it_names(tmp_path, monkeypatch):
    monkeypatch.setattr(node, "FEATURES", [Feature(parts=[Scoreboard]), *node.FEATURES])
    async with node.open_node(Settings(data_dir=tmp_path, no_webhooks=True)) as opened:
        assert opened.parts[Scoreboard].games is opened.parts[Games]


@pytest.mark.parametrize(
    "feature", [Feature(parts=[needs_undeclared]), Feature(workers=[Undeclared.run])]
)
async def test_a_node_does_not_start_without_a_part_that_a_feature_needs(
    tmp_path, monkeypatch, feature
):
    monkeypatch.setattr(node, "FEATURES", [*node.FEATURES, feature])
    with pytest.raises(MissingPart, match="Undeclared"):
        async with node.open_node(Settings(data_dir=tmp_path, no_webhooks=True)):
            pass


async def test_a_node_does_not_start_without_a_part_that_only_a_route_uses(tmp_path, monkeypatch):
    features = list(node.FEATURES)
    oauth = node.FOLDERS.index("oauth")
    features[oauth] = dataclasses.replace(features[oauth], parts=())
    monkeypatch.setattr(node, "FEATURES", features)
    with pytest.raises(MissingPart, match="AuthorizationCodes"):
        async with node.open_node(Settings(data_dir=tmp_path, no_webhooks=True)):
            pass
