import click

from service.commands import require_store, run, storage_options
from service.settings import Settings
lazy from service.commands.progress import progress_bar
lazy from service.eventlog.rewinds import BrokenChain
lazy from service.features.declaration import ReadModel
lazy from service.node import FEATURES
lazy from service.storage.base import Database
lazy from service.storage.database import open_database


@click.command()
@storage_options
def command(settings: Settings) -> None:
    """Rebuild every read model from the log.

    It may run while the service serves, and may be interrupted. If a log's hash chain is broken,
    it rebuilds the rest, says where, and exits with 1.
    """
    run(_rebuild(settings))


async def _rebuild(settings: Settings) -> None:
    require_store(settings)
    broken: list[str] = []
    async with open_database(settings.database_url, settings.data_dir) as db:
        for model in (model for feature in FEATURES for model in feature.read_models):
            try:
                await _rebuild_one(db, model)
            except BrokenChain as error:
                broken += error.places
    if broken:
        raise click.ClickException(str(BrokenChain(broken)))


async def _rebuild_one(db: Database, model: ReadModel) -> None:
    total, done, tenths = await model.size(db), 0, 0
    with progress_bar() as bar:
        task = bar.add_task(model.name, total=total)
        async for step in model.rebuild(db):
            done += step
            bar.update(task, completed=done, total=max(done, total))
            # A log file gets a line for each tenth, in place of the bar.
            if bar.disable and done < total and 10 * done // total > tenths:
                tenths = 10 * done // total
                click.echo(f"{model.name}: {done} of {total} {model.unit}", err=True)
    click.echo(f"{model.name}: rebuilt from {done} {model.unit}")
