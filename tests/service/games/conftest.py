import pytest


@pytest.fixture
def ann(api):
    return api.register()


@pytest.fixture
def four(api):
    return [api.register() for _ in range(4)]
