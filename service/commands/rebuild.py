import click

from service.commands import require_store, run, storage_options
from service.settings import Settings


@click.command()
@storage_options
def command(settings: Settings) -> None:
    """Rebuild every read model from the log.

    It may run while the service serves, and may be interrupted.
    """
    run(_rebuild(settings))


async def _rebuild(settings: Settings) -> None:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from service.read_models import READ_MODELS
    from service.storage.database import open_database

    require_store(settings)

    console = Console(stderr=True)
    async with open_database(settings.database_url, settings.data_dir) as db:
        for model in READ_MODELS:
            total, done, tenths = await model.size(db), 0, 0
            columns = *Progress.get_default_columns(), MofNCompleteColumn()
            with Progress(
                *columns, console=console, transient=True, disable=not console.is_terminal
            ) as bar:
                task = bar.add_task(model.name, total=total)
                async for step in model.rebuild(db):
                    done += step
                    bar.update(task, completed=done, total=max(done, total))
                    # A log file gets a line for each tenth, in place of the bar.
                    if bar.disable and done < total and 10 * done // total > tenths:
                        tenths = 10 * done // total
                        click.echo(f"{model.name}: {done} of {total} {model.unit}", err=True)
            click.echo(f"{model.name}: rebuilt from {done} {model.unit}")
