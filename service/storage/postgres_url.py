"""A URL as hosts hand it out, which is libpq's, in the terms that asyncpg knows.

asyncpg sends any parameter that it does not know to the server, which then refuses to connect.
"""

import ssl
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

CONNECT_SECONDS = 3.0

# Every statement has a time limit, which finds a dead connection sooner than keepalives do. The
# last four are for other clients' pools.
_NEEDLESS = {
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
    *("tcp_user_timeout", "fallback_application_name", "sslcompression", "sslsni"),
    *("load_balance_hosts", "pgbouncer", "connection_limit", "pool_timeout", "supa"),
}


class Address(NamedTuple):
    url: str
    options: dict[str, Any]
    """For `asyncpg.connect`."""


def address_of(url: str) -> Address:
    """Raises ValueError, or OSError for a certificate's file."""
    base, _, query = url.partition("?")
    given = {name: value for name, value in parse_qsl(query) if name not in _NEEDLESS}
    seconds = given.pop("connect_timeout", "0")
    if not seconds.isdigit():
        raise ValueError("connect_timeout must be a whole number of seconds")
    options: dict[str, Any] = {"timeout": int(seconds) or CONNECT_SECONDS}
    if given.pop("gssencmode", None) == "require":
        raise ValueError("gssencmode=require is not supported. Use sslmode=verify-full")
    if given.pop("channel_binding", None) == "require":
        # asyncpg cannot bind a channel. Checking the certificate keeps out the same impostor.
        given["sslmode"] = "verify-full"
        given.setdefault("sslrootcert", "system")
    if given.get("sslrootcert") == "system":
        del given["sslrootcert"]
        given.pop("sslmode", None)
        options["ssl"] = context = ssl.create_default_context()
        if certificate := given.get("sslcert"):
            context.load_cert_chain(certificate, given.get("sslkey"), given.get("sslpassword"))
    return Address(f"{base}?{urlencode(given)}" if given else base, options)
