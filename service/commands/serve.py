import click

from service.commands import run, settings_options
from service.settings import Settings
lazy from service.commands import server


@click.command()
@settings_options()
def command(settings: Settings) -> None:
    """Serve the API and the web pages."""
    if settings.workers > 1 and not settings.database_url:
        raise click.UsageError(
            "SQLite serves one process. Leave out --workers, or use PostgreSQL (--database-url)."
        )
    try:
        with server.bind(settings.host, settings.port) as listener:
            run(server.check(settings))
            server.serve(settings, listener)
    except server.CannotServeError as error:
        raise click.ClickException(str(error)) from error
