"""What an operator can set. Each field is a flag of `triomphe serve`, and a TRIOMPHE_* variable."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import click

_POSITIVE = click.IntRange(min=1)
_SECONDS = click.FloatRange(0, 1e9, min_open=True)


def _setting[T](default: T, meaning: str, **option: Any) -> T:
    return field(default=default, metadata={"help": meaning, **option})


@dataclass(frozen=True, slots=True)
class Settings:
    host: str = _setting("127.0.0.1", "The address to listen on.")
    port: int = _setting(8000, "The port; 0 takes any free one.", type=click.IntRange(0, 65535))
    workers: int = _setting(1, "Server processes; more than 1 needs PostgreSQL.", type=_POSITIVE)

    data_dir: Path = _setting(  # noqa: RUF009
        Path("data"),
        "Where the embedded SQLite database is kept.",
        type=click.Path(file_okay=False, path_type=Path),
    )
    database_url: str | None = _setting(
        None, "Use PostgreSQL: postgresql://USER:PASSWORD@HOST/DATABASE.", metavar="URL"
    )
    redis_url: str | None = _setting(
        None, "Share wake-ups and rate limits between nodes: redis://HOST:PORT.", metavar="URL"
    )

    unfilled_seconds: float = _setting(
        86_400.0, "Abort a game that has not filled after this long.", type=_SECONDS
    )
    abandoned_seconds: float = _setting(
        259_200.0, "The seats to act resign after this long without a move.", type=_SECONDS
    )
    ping_seconds: float = _setting(15.0, "How often a quiet stream is pinged.", type=_SECONDS)

    closed_registration: bool = _setting(False, "Only organisers and admins may add players.")
    no_rate_limit: bool = _setting(False, "Do not limit requests, open games, streams or imports.")
    rate_limit: int = _setting(
        100, "Requests a second for each token, or address without one.", type=_POSITIVE
    )
    rate_burst: int = _setting(1000, "Requests that may come at once.", type=_POSITIVE)
    max_open_games: int = _setting(500, "Unfinished games for each player.", type=_POSITIVE)
    max_streams: int = _setting(
        100, "Streams on one node for each player, or address without a token.", type=_POSITIVE
    )
    backend_factor: int = _setting(
        20, "A back end has so many times a player's requests and open games.", type=_POSITIVE
    )
    trusted_proxies: str = _setting(
        "127.0.0.0/8,::1",
        "Believe X-Forwarded-For and -Proto from these addresses or networks, separated by commas. "
        "* is any, and an empty value is none.",
        metavar="LIST",
    )
    cors_origins: str = _setting(
        "*", "The sites whose pages may call the API, separated by commas.", metavar="LIST"
    )
    log_level: str = _setting(
        "info",
        "The least that is logged; info logs every request.",
        type=click.Choice(["debug", "info", "warning", "error"], case_sensitive=False),
    )
    public_url: str | None = _setting(
        None, "The address at which people reach this service: https://HOST.", metavar="URL"
    )
    webhooks_allow: str = _setting(
        "",
        "Also call webhooks in these networks, over http too; separated by commas or repeated.",
        multiple=True,
        metavar="CIDR",
    )
    max_imported_boards: int = _setting(
        20_000, "Boards that each player's imports may keep in the database.", type=_POSITIVE
    )
    no_webhooks: bool = _setting(
        False, "Send no webhooks from this node, as on a copy of the database."
    )

    def limit(self, most: int) -> int | None:
        """`most`, or None if limits are switched off."""
        return None if self.no_rate_limit else most


MAY_BE_EMPTY = ("trusted_proxies", "cors_origins", "webhooks_allow", "redis_url", "public_url")
"""For these, empty means none, which loses no data and lets nobody in. An empty value of any other
setting is refused."""
