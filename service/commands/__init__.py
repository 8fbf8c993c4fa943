"""The command line, the server's start and the demo. Here is what the subcommands share."""

import dataclasses
import functools
import logging
import os
from collections.abc import Callable, Coroutine, Mapping
from typing import Any
lazy import asyncio

import click

from service.settings import MAY_BE_EMPTY, Settings
lazy from service.runtime.errors import Problem
lazy from service.storage.base import StoreRefused, StoreUnavailable
lazy from service.storage.sqlite import FILE_NAME

Callback = Callable[..., Any]

_URL_SCHEMES = {
    "database_url": ("postgresql://", "postgres://"),
    "redis_url": ("redis://", "rediss://", "unix://"),
    "public_url": ("https://", "http://"),
}


def settings_options(*names: str) -> Callable[[Callback], Callback]:
    """Adds the flags of the named settings, or of all, and passes them on as one `settings`."""
    fields = [field for field in dataclasses.fields(Settings) if not names or field.name in names]

    def decorate(callback: Callback) -> Callback:
        @functools.wraps(callback)
        def with_settings(**given: Any) -> Any:
            settings = Settings(**{field.name: given.pop(field.name) for field in fields})
            return callback(settings=settings, **given)

        for field in reversed(fields):
            _option(field)(with_settings)
        return with_settings

    return decorate


storage_options = settings_options("data_dir", "database_url", "redis_url")


def run[T](work: Coroutine[Any, Any, T]) -> T:
    """Runs `work`, and reports a refusal or a store's failure as a message, with exit code 1."""
    # It warns of an "unknown child process" if a worker is reaped twice on the way out.
    logging.getLogger("asyncio").setLevel(logging.ERROR)
    try:
        return asyncio.run(work)
    except (Problem, StoreRefused, StoreUnavailable) as error:
        raise click.ClickException(str(error)) from error


def has_store(settings: Settings) -> bool:
    return bool(settings.database_url) or (settings.data_dir / FILE_NAME).exists()


def require_store(settings: Settings) -> None:
    """Or a command that is run in the wrong folder would work on a new, empty one."""
    if not has_store(settings):
        raise click.ClickException(
            f"There is no store in {settings.data_dir}. Give --data-dir or --database-url."
        )


class _Setting(click.Option):
    """An empty value is often a script's unset variable, so it must not stand for the default.

    click itself takes an empty variable for a missing one.
    """

    def consume_value(self, ctx: click.Context, opts: Mapping[str, Any]) -> tuple[Any, Any]:
        variable = str(self.envvar)
        is_flag_given = self.name in opts
        given = opts[str(self.name)] if is_flag_given else os.environ.get(variable)
        if isinstance(given, str) and not given.strip() and not ctx.resilient_parsing:
            if self.name not in MAY_BE_EMPTY:
                what = self.opts[0] if is_flag_given else variable
                raise click.UsageError(f"{what} is empty. Give it a value, or leave it out.", ctx)
            opts = {**opts, str(self.name): () if self.multiple else ""}
        return super().consume_value(ctx, opts)


def _option(field: dataclasses.Field[Any]) -> Callable[[Callback], Callback]:
    is_list = field.metadata.get("multiple", False)
    return click.option(
        f"--{field.name.replace('_', '-')}",
        cls=_Setting,
        default=() if is_list else field.default,
        is_flag=True if field.type is bool else None,
        envvar=f"TRIOMPHE_{field.name.upper()}",
        show_envvar=True,
        show_default=True,
        callback=_check_url if field.name in _URL_SCHEMES else _joined if is_list else None,
        **field.metadata,
    )


def _joined(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> str:
    return ",".join(filter(None, (one.strip() for value in values for one in value.split(","))))


def _check_url(_: click.Context, option: click.Parameter, url: str | None) -> str | None:
    schemes = _URL_SCHEMES[str(option.name)]
    if url and not url.startswith(schemes):
        # The URL itself may hold a password, so it is not repeated.
        raise click.BadParameter(f"it must start with {' or '.join(schemes)}")
    return url or None
