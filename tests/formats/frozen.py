"""What each released format left behind, in a numbered folder that is never written again.

    records/*.json.gz   records of games, finished or not
    DIALECT.sql.gz      a dump of a store
    DIALECT.json.gz     that store's accounts and games, and what its server answered

`interfaces/` has, for each release, its commands and flags, and what `triomphe` exported.
The tokens and signing keys in the stores were made for them, and open nothing else.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

HERE = Path(__file__).parent
FORMATS = sorted(folder for folder in HERE.iterdir() if folder.name.isdigit())
INTERFACES = HERE / "interfaces"

# However old a sample grows, its games must still be waiting for their players.
PATIENT = ("--abandoned-seconds", "1e9", "--unfilled-seconds", "1e9")


def read(path):
    return gzip.decompress(path.read_bytes())


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(gzip.compress(content, mtime=0))


def read_notes(folder, dialect):
    return json.loads(read(folder / f"{dialect}.json.gz"))


def dump(store, postgres):
    if store.database_url:
        lines = postgres.run("pg_dump", "--no-owner", store.database_url).splitlines()
        # Older releases of psql do not know these.
        lines = [line for line in lines if not line.startswith(("\\restrict", "\\unrestrict"))]
    else:
        with closing(sqlite3.connect(store.data_dir / "triomphe.db")) as database:
            lines = list(database.iterdump())
    return "\n".join([*lines, ""]).encode()


def restore(folder, store, postgres):
    script = read(folder / f"{store.dialect}.sql.gz").decode()
    if store.database_url:
        postgres.run("psql", "-Xq", "--set=ON_ERROR_STOP=1", store.database_url, input=script)
    else:
        with closing(sqlite3.connect(store.data_dir / "triomphe.db")) as database:
            database.executescript(script)
