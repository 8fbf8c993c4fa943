from functools import cache

import pytest


@cache
def _key(server, _label):
    """A key takes a command to make, so tests share them, and each uses new external ids."""
    return server.add_backend()


@pytest.fixture
def studio(server):
    return _key(server, "studio")


@pytest.fixture
def rival(server):
    return _key(server, "rival")
