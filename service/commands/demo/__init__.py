import click

from service.commands import run, storage_options
from service.settings import Settings
lazy from service.commands.demo.client import distinct
lazy from service.commands.demo.show import DemoError, run_demo
lazy from service.features.accounts.accounts import Accounts
lazy from service.features.accounts.players import NewPlayer
lazy from service.runtime.caches import Caches
lazy from service.storage.database import open_database

ORGANIZER = "Demo organiser"


@click.command()
@click.option(
    "--url",
    default="http://127.0.0.1:8000",
    envvar="TRIOMPHE_URL",
    show_envvar=True,
    show_default=True,
    help="The running server.",
)
@storage_options
def command(url: str, settings: Settings) -> None:
    """Play sample games and two tournaments on a running server.

    Everything goes through the public API, except making the organiser, for which this needs the
    server's storage flags. Its accounts are marked as bots, and its games are unrated.
    """
    try:
        run(run_demo(url if "://" in url else f"http://{url}", lambda: _add_organizer(settings)))
    except DemoError as error:
        raise click.ClickException(str(error)) from None


async def _add_organizer(settings: Settings) -> NewPlayer:
    async with open_database(settings.database_url, settings.data_dir) as db:
        accounts = Accounts(db, Caches())
        name = distinct(ORGANIZER) if await accounts.named(ORGANIZER) else ORGANIZER
        return await accounts.register(name, "organizer", bot=True)
