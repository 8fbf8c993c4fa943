"""A program that copies the feed into a SQLite file, with each item's cursor beside it.

It keeps changing node, and changing between the Python client's long polls and the stream.
"""

import random
import sqlite3
import sys
import time
from contextlib import closing, suppress
from itertools import islice

import httpx
from httpx_sse import connect_sse

from triomphe import Client, Refused

MOST_ITEMS_FROM_A_NODE = 150
ITEMS_DROPPED_WHEN_TOLD = 20
PAUSE_SECONDS = 0.05

# Nothing here is unique, so an item that comes twice is kept twice, for the check to find.
SCHEMA = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS items (position, log, seq, hash, at, cursor);
    CREATE TABLE IF NOT EXISTS told (cursor);
"""


def open_copy(file):
    db = sqlite3.connect(file)
    db.executescript(SCHEMA)
    return db


def by_pages(url, cursor, follow=True):
    with Client(url, patience=0 if follow else 60) as client:
        yield from client.feed(cursor, follow=follow)


def by_stream(url, cursor):
    headers = {"Last-Event-ID": cursor} if cursor else {}
    with (
        suppress(httpx.TransportError),
        httpx.Client(timeout=10, trust_env=False) as http,
        connect_sse(http, "GET", f"{url}/v1/feed/stream", headers=headers) as source,
    ):
        if not source.response.is_success:
            source.response.read()
            raise Refused(source.response.json()["code"], source.response.text)
        yield from (
            frame.json() for frame in source.iter_sse() if frame.event == "message" and frame.data
        )


def copy_some(db, read, most=None):
    """False if it was told of a rewind. It then goes back to an earlier cursor of its own."""
    (cursor,) = db.execute("SELECT cursor FROM items ORDER BY rowid DESC LIMIT 1").fetchone() or [
        None
    ]
    try:
        with closing(read(cursor)) as items:
            for item in islice(items, most):
                event, log = item["event"], item["game"] or item["tournament"]
                with db:
                    row = (item["position"], log, event["seq"], event["hash"], event["at"])
                    db.execute(
                        "INSERT INTO items VALUES (?, ?, ?, ?, ?, ?)", (*row, item["cursor"])
                    )
    except Refused as refusal:
        if refusal.code != "log_rewound":
            raise
        with db:
            db.execute("INSERT INTO told VALUES (?)", [cursor])
            drop = "DELETE FROM items WHERE rowid > (SELECT max(rowid) FROM items) - ?"
            db.execute(drop, [ITEMS_DROPPED_WHEN_TOLD])
        return False
    return True


def main(file, *urls):
    db = open_copy(file)
    while True:
        read, url = random.choice([by_pages, by_stream]), random.choice(urls)
        try:
            most = random.randint(1, MOST_ITEMS_FROM_A_NODE)
            if not copy_some(db, lambda cursor: read(url, cursor), most):  # noqa: B023
                continue
        except Refused as refusal:
            if refusal.code != "unavailable":
                raise
        time.sleep(PAUSE_SECONDS)


if __name__ == "__main__":
    main(*sys.argv[1:])
