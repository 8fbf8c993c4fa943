"""Makes each commit wait for the disk and any synchronous standby, whatever PostgreSQL is set to.

Each transaction checks the setting for itself, in a request that it sends anyway. Once for each
connection would not do: a pooler swaps sessions, and an operator can change it at any time.
"""

import re
from functools import lru_cache

from service.storage.base import only_reads

WAIT_AT_COMMIT = """
    CASE WHEN current_setting('synchronous_commit') IN ('off', 'local')
    THEN set_config('synchronous_commit', 'on', true) ELSE '' END"""
"""An expression, never null, whose effect lasts until the transaction ends."""

# This inserts nothing. It is an INSERT because PostgreSQL skips a WITH that is a SELECT if nothing
# reads it, but always runs one that writes.
_STEP = f"wait_at_commit AS (INSERT INTO write_checks SELECT WHERE {WAIT_AT_COMMIT} IS NULL)"
_START = re.compile(r"\s*(?:(WITH(?:\s+RECURSIVE)?)\s|(?=INSERT|UPDATE|DELETE))", re.IGNORECASE)


@lru_cache(maxsize=1024)
def durable(sql: str) -> str:
    """The same statement, for use outside a transaction. If it changes rows, its commit waits."""
    start = _START.match(sql)
    if start is None or only_reads(sql):
        return sql
    rest = sql[start.end() :]
    return f"{start[1]} {_STEP}, {rest}" if start[1] else f"WITH {_STEP} {rest}"
