"""Every column that can hold text is accounted for, so a new one fails until somebody decides."""

import secrets

from service.storage.database import open_database
from tests.harness import ME, ok, triomphe
from tests.service.features.directors.club import Table, admin_of
from tests.service.features.imports.test_reports import PBN
from tests.service.features.oauth.flow import ASKED, query_of, try_exchange

# `write_everywhere` must put words in each of these, and an erasure must take them out.
WORDS = {
    "authorizations": "client_id redirect_uri",
    "exclusions": "reason",
    "game_metadata": "metadata",
    "guests": "name",
    "idempotency_keys": "reply",
    "imported_boards": "report",
    "imports": "filename event",
    "notes": "text",
    "players": "name",
    "statements": "text",
    "tokens": "label client origin",
    "webhooks": "url",
}
# What a back end says of its player.
BACKENDS_WORDS = {"players": "name short_name external_id"}
# Ids, digests, secrets, and what the server writes.
NO_WORDS = {
    "account_changes": "player mark",
    "authorizations": "digest player scopes challenge token_id lineage",
    "backend_tournaments": "backend tournament",
    "backends": "id",
    "commentators": "tournament player",
    "deadlines": "game_id",
    "deliveries": "id webhook type game_id tournament",
    "delivery_attempts": "webhook attempt",
    "dispute_queue": "game_id queue",
    "entered_players": "official player",
    "events": "game_id body hash key_digest request_digest",
    "exclusions": "player_id excluded_by",
    "feed_blocks": "tag runs",
    "feed_held": "game_id",
    "feed_notes": "runs",
    "games": "id ruleset status visibility creator tournament official readers",
    "game_metadata": "game_id creator",
    "guests": "game_id host",
    "idempotency_keys": "player key_digest request_digest id_seed",
    "imported_boards": "import_id game_id",
    "imports": "id owner visibility warnings",
    "leaderboard": "player_id ruleset period record",
    "leaderboard_tallies": "ruleset period measure",
    "leaderboard_versions": "ruleset period version",
    "notes": "id game_id author",
    "outbox": "game_id",
    "password_attempts": "name_key address",
    "players": "id name_key role password made_by join_key password_set_with backend",
    "rating_history": "player_id ruleset period record",
    "rerates": "ruleset",
    "results": "game_id ruleset outcome deals",
    "season_tournaments": "season tournament",
    "seasons": "id organizer points",
    "seats": "game_id kind player level",
    "seekers": "terms player game_id partner",
    "sign_in_links": "digest player made_by lineage token_id",
    "signing_keys": "public_key private_key",
    "statements": "game_id author salt",
    "subscriptions": "audience type webhook tournament",
    "tickets": "digest token_digest",
    "tokens": "id digest player scopes kind lineage backend_key",
    "tournament_deals": "tournament deals",
    "tournament_directors": "tournament player",
    "tournament_events": "tournament body hash request",
    "tournament_members": "player tournament",
    "tournament_tables": "game_id tournament",
    "tournaments": "id secret ruleset format status visibility",
    "webhooks": "id player token_id scopes secret events tournament lineage",
}
# The title of an event belongs to all who played in it, and outlasts its organiser.
TITLES = {"seasons": "name", "tournaments": "name"}

TEXT_COLUMNS = {
    "sqlite": """SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c
                 WHERE t.type = 'table' AND c.type NOT IN ('INTEGER', 'BIGINT', 'REAL')""",
    "postgres": """SELECT table_name, column_name FROM information_schema.columns
                   WHERE table_schema = current_schema()
                   AND data_type NOT IN ('smallint', 'integer', 'bigint', 'double precision')""",
}


def columns(listed):
    return {(table, column) for table, names in listed.items() for column in names.split()}


def opened(store):
    return open_database(store.database_url, store.data_dir)


async def text_columns(db):
    return {tuple(row) for row in await db.fetch(TEXT_COLUMNS[db.dialect])}


async def columns_holding(db, word):
    found = set()
    for table, column in await text_columns(db):
        for (value,) in await db.fetch(f"SELECT {column} FROM {table}"):
            if word in str(value):
                found.add((table, column))
    return found


def write_everywhere(server, word):
    """Returns the player who wrote, or was written about."""
    table = Table(server, hands=1)
    ann, admin = table.players[0], admin_of(server)
    ok(admin.patch(f"/v1/players/{ann.id}", json={"name": word}))
    table.play()
    table.dispute(statement=word, key="kept")
    ok(ann.post(f"{table.path}/notes", json={"at": 1, "text": word}, key="note"))
    ok(admin.put(f"/v1/players/{ann.id}/exclusion", json={"reason": word}))
    guests = [{"type": "guest", "name": f"{word} {number}"} for number in range(3)]
    ann.create("trumps", venue="in_person", seats=[ME, *guests], metadata={"room": word})
    file = PBN.replace(b"Club", word.encode())
    ok(ann.post("/v1/imports", content=file, params={"filename": word}))
    ok(
        ann.post(
            "/v1/me/webhooks", json={"url": f"https://{word}.example/", "events": ["game_ended"]}
        )
    )
    ok(ann.post("/v1/me/tokens", json={"label": word}))
    app = {"client_id": word, "redirect_uri": f"https://{word}.example/"}
    redirect = ok(ann.post("/v1/me/authorizations", json=ASKED | app))["redirect"]
    ok(try_exchange(ann, query_of(redirect)["code"], **app))
    return ann


async def test_every_text_column_is_known_to_hold_a_player_s_words_or_not(store):
    async with opened(store) as db:
        known = (WORDS, BACKENDS_WORDS, NO_WORDS, TITLES)
        assert await text_columns(db) == set().union(*map(columns, known))


async def test_an_erasure_takes_a_player_s_words_out_of_every_table(store, serve):
    word = f"word{secrets.token_hex(5)}"
    ann = write_everywhere(serve(store), word)
    async with opened(store) as db:
        assert await columns_holding(db, word) == columns(WORDS)
        ok(ann.delete("/v1/me"))
        assert await columns_holding(db, word) == set()


async def test_a_back_end_s_words_go_with_its_player_and_with_itself(store, serve):
    word = f"word{secrets.token_hex(5)}"
    studio = serve(store).add_backend()
    studio.provision(word, word)
    async with opened(store) as db:
        assert await columns_holding(db, word) == columns(BACKENDS_WORDS)
        ok(studio.delete(f"/v1/backend/players/{word}"))
        assert await columns_holding(db, word) == set()

        studio.provision(word, word)
        studio.create("trumps", metadata={"room": word}, key="kept")
        assert triomphe("remove-backend", studio.name, *store.flags).returncode == 0
        assert await columns_holding(db, word) == set()
        assert await columns_holding(db, studio.name) == set()
