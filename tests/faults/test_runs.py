"""Short runs, in which each kind of fault happens once."""

from contextlib import nullcontext

import pytest

from tests.faults.disks import SizeLimit
from tests.faults.ledger import UNAVAILABLE
from tests.faults.run import fault_run
from tests.faults.sites import PostgresSite, RewindingSite, SqliteSite

pytestmark = pytest.mark.deep


def assert_it_keeps_its_word(site, faults):
    with site:
        ledger = fault_run(site, faults, seed=1)
    assert ledger.violations == []
    assert sum(name.startswith("faults, ") for name in ledger.counts) == faults
    for felt in ("connections cut", "streams resumed", "games rated", "tournaments", UNAVAILABLE):
        assert ledger.counts[felt], f"the run had no {felt}"
    return ledger.counts


def test_two_nodes_on_postgresql_lose_nothing_to_any_fault():
    assert_it_keeps_its_word(PostgresSite(), faults=11)


def test_a_database_that_goes_back_loses_only_a_tail_and_every_log_verifies():
    counts = assert_it_keeps_its_word(RewindingSite(), faults=5)
    assert counts["actions lost"] > 0
    assert counts["rewinds noticed"] > 0
    assert counts["feed cursors refused after a loss"] > 0


def test_sqlite_loses_nothing_to_a_full_disk_or_a_crash():
    assert_it_keeps_its_word(SqliteSite(), faults=4)


def test_sqlite_loses_nothing_when_not_even_the_log_can_be_written():
    assert_it_keeps_its_word(SqliteSite(disk_at=lambda _: nullcontext(SizeLimit())), faults=4)


def test_a_server_that_acknowledges_before_the_commit_fails_the_run():
    with SqliteSite(hasty=True) as site:
        site.faults = lambda *_: {"node: killed": lambda: site.kill(*site.nodes)}
        ledger = fault_run(site, faults=20, seed=1)
    assert any(violation.startswith("lost action") for violation in ledger.violations)
