"""Numbered schema changes: `NNNN_name.sql`, or one file a store, `NNNN_name.DIALECT.sql`."""

from pathlib import Path

from service.storage.base import Database, Dialect, StoreRefused

MIGRATIONS = Path(__file__).with_name("migrations")
MIGRATION_SECONDS = 3600.0

_HAS_MIGRATIONS = {
    "sqlite": "SELECT count(*) FROM sqlite_master WHERE name = 'migrations'",
    "postgres": """SELECT count(*) FROM pg_tables
                   WHERE tablename = 'migrations' AND schemaname = current_schema()""",
}


async def migrate(db: Database, folder: Path = MIGRATIONS) -> None:
    """Applies what is missing, all or nothing. Nodes that start together wait for each other."""
    scripts = _scripts(folder, db.dialect)
    async with db.transaction(lock="migrations", statement_seconds=MIGRATION_SECONDS) as tx:
        # IF NOT EXISTS would need the right to create, which a role that only serves may lack.
        if not await tx.fetch_value(_HAS_MIGRATIONS[db.dialect]):
            await tx.execute_script("CREATE TABLE migrations (number INTEGER PRIMARY KEY);")
        applied = {row[0] for row in await tx.fetch("SELECT number FROM migrations")}
        if unknown := applied - scripts.keys():
            raise StoreRefused(
                f"The database is newer than this program: it has migration {max(unknown)}, "
                "which this version does not know. Upgrade triomphe, or restore an older backup."
            )
        for number in sorted(scripts.keys() - applied):
            await tx.execute_script(scripts[number])
            await tx.execute("INSERT INTO migrations VALUES ($1)", number)


def _scripts(folder: Path, dialect: Dialect) -> dict[int, str]:
    return {
        int(path.name.partition("_")[0]): path.read_text(encoding="utf-8")
        for path in folder.glob("*.sql")
        if path.suffixes in ([".sql"], [f".{dialect}", ".sql"])
    }
