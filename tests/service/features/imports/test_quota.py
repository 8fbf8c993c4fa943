import pytest

from tests.harness import ok, refusal
from tests.projections.bridge.samples import PLAYED_OUT


def upload(player, boards, **options):
    return player.post("/v1/imports", content="\n".join([PLAYED_OUT] * boards), **options)


@pytest.mark.deep(except_for="postgres")
def test_a_file_that_would_pass_the_quota_is_refused_whole(store, serve):
    api = serve(store, "--max-imported-boards=5", rate_limit=True).api
    ann, bob = api.register(), api.register()
    ok(upload(ann, 3))
    refused = upload(ann, 3)
    assert refusal(refused) == (403, "quota_exceeded")
    assert "3 boards, and you have room for 2 more of the 5" in refused.json()["detail"]
    assert len(ann.items("/v1/games", player=ann.id)) == 3
    assert ok(upload(ann, 2, key="last")) == ok(upload(ann, 2, key="last"))
    assert len(ok(upload(bob, 5))["boards"]) == 5
