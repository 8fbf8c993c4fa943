"""Keeps each player's average for each Trix contract in a SQLite file of its own, from the feed.

Run it as: python projection.py http://127.0.0.1:8000 trix.db
Read it as: sqlite3 trix.db 'SELECT * FROM averages'

It reads the public games, and with TOKEN set also the private ones that the token may read.
"""

import math
import os
import sqlite3
import sys

import triomphe

# After one of these, a game that has ended may count differently.
TYPES = ["game_ended", "ruling_made", "slip_counted", "forfeit_undone"]

SCHEMA = """
    PRAGMA journal_mode = WAL;
    CREATE TABLE IF NOT EXISTS progress (only_row INTEGER PRIMARY KEY, cursor TEXT);
    INSERT OR IGNORE INTO progress VALUES (1, NULL);
    CREATE TABLE IF NOT EXISTS scores (game TEXT, player TEXT, contract TEXT, points INTEGER);
    CREATE INDEX IF NOT EXISTS scores_by_game ON scores (game);
    CREATE VIEW IF NOT EXISTS averages AS
        SELECT player, contract, count(*) AS deals, avg(points) AS average
        FROM scores GROUP BY player, contract;
"""


def scores_after(client: triomphe.Client, item: triomphe.Json) -> list[tuple[str, str, str, int]]:
    """The server applies the rulings. With `at`, it tells nothing from beyond the cursor."""
    try:
        view = client.view(item["game"], at=item["event"]["seq"])
    except triomphe.Refused as refusal:
        # The game is closed to us by now, or a restore has lost it, which the feed will say next.
        if refusal.code in ("not_found", "not_released", "invalid_request"):
            return []
        raise
    # A game that is unfinished or void has no official result.
    if view["ruleset"] not in ("trix", "trix-complex") or not view["official_result"]:
        return []
    return [
        (view["id"], seat["player"], deal["contract"], points)
        for deal in view.get("official_sheet") or view["sheet"]
        for seat, points in zip(view["seats"], deal["points"], strict=True)
        if seat["player"] and deal["contract"]
    ]


def follow(client: triomphe.Client, db: sqlite3.Connection) -> None:
    (saved,) = db.execute("SELECT cursor FROM progress").fetchone()
    for item in client.feed(cursor=saved, types=TYPES, follow=True):
        scores = scores_after(client, item) if item["game"] else []
        with db:  # one transaction, so a crash keeps both the scores and the cursor, or neither
            db.execute("DELETE FROM scores WHERE game = ?", [item["game"]])
            db.executemany("INSERT INTO scores VALUES (?, ?, ?, ?)", scores)
            db.execute("UPDATE progress SET cursor = ?", [item["cursor"]])


def main(url: str, file: str) -> None:
    db = sqlite3.connect(file)
    db.executescript(SCHEMA)
    with triomphe.Client(url, os.environ.get("TOKEN"), patience=math.inf) as client:
        while True:
            try:
                follow(client, db)
            except triomphe.Refused as refusal:
                if refusal.code != "log_rewound":
                    raise
                print("The server has lost events that were read. Starting again.", flush=True)
                with db:
                    db.execute("DELETE FROM scores")
                    db.execute("UPDATE progress SET cursor = NULL")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
