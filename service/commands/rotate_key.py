import click
import msgspec

from service.commands import require_store, run, storage_options
from service.settings import Settings
lazy from service.features.records.keys import Keys
lazy from service.storage.database import open_database


@click.command()
@storage_options
def command(settings: Settings) -> None:
    """Retire the signing key, and print the public half of a new one.

    Every node signs with the new key at once. The old one stays listed at /v1/keys, so that what
    it signed still verifies.
    """
    require_store(settings)

    async def rotate() -> None:
        async with open_database(settings.database_url, settings.data_dir) as db:
            click.echo(msgspec.json.encode(await Keys(db).rotate()))

    run(rotate())
