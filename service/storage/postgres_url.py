"""A URL as hosts hand it out, which is libpq's, in the terms that asyncpg knows.

asyncpg sends any parameter that it does not know to the server, which then refuses to connect.
"""

import ipaddress
import re
import ssl
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote, urlencode

CONNECT_SECONDS = 3.0

# Every statement has a time limit, which finds a dead connection sooner than keepalives do. The
# last four are for other clients' pools.
_NEEDLESS = {
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
    *("tcp_user_timeout", "fallback_application_name", "sslcompression", "sslsni"),
    *("load_balance_hosts", "pgbouncer", "connection_limit", "pool_timeout", "supa"),
}


_URL = re.compile(r"(?P<start>\w+://(?:[^@/]*@)?)(?P<hosts>[^/]*)(?P<database>.*)")
_HOST = re.compile(r"(?:\[(?P<ipv6>[^]]+)\]|(?P<name>[^:]*))(?::(?P<port>[^:]*))?")


class Host(NamedTuple):
    """asyncpg takes a missing name or port from the PG* variables, or else uses its default."""

    name: str | None
    port: int | None
    ip: str | None
    """From `hostaddr`. The name is then not looked up."""


class Address(NamedTuple):
    url: str
    """Without its hosts."""
    hosts: list[Host]
    connect_seconds: float
    options: dict[str, Any]
    """For `asyncpg.connect`."""


def address_of(url: str) -> Address:
    """Raises ValueError, or OSError for a certificate's file."""
    base, _, query = url.partition("?")
    parts = _URL.fullmatch(base)
    if parts is None:
        raise ValueError("the URL must be one line that starts with postgresql://")
    base = f"{parts['start']}{parts['database'] or '/'}"
    given = {name: value for name, value in parse_qsl(query) if name not in _NEEDLESS}
    hosts = _hosts(parts["hosts"], *(given.pop(name, "") for name in ("host", "port", "hostaddr")))
    seconds = given.pop("connect_timeout", "0")
    if not seconds.isdigit():
        raise ValueError("connect_timeout must be a whole number of seconds")
    options: dict[str, Any] = {}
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
    url = f"{base}?{urlencode(given)}" if given else base
    return Address(url, hosts, int(seconds) or CONNECT_SECONDS, options)


def _hosts(before_path: str, host: str, port: str, hostaddr: str) -> list[Host]:
    """The last three are the query's parameters, which win over what stands before the path."""
    listed = [_name_and_port(one) for one in before_path.split(",")]
    names, ports = [unquote(name) for name, _ in listed], [number for _, number in listed]
    if host:
        listed = [_name_and_port(one) for one in host.split(",")]
        names = [name for name, _ in listed]
        if any(number for _, number in listed):  # not libpq's form, but asyncpg's
            ports = [number for _, number in listed]
    ports = port.split(",") if port else ports
    ips = hostaddr.split(",") if hostaddr else [""] * len(names)
    names = [""] * len(ips) if names == [""] else names
    ports = ports * len(ips) if len(ports) == 1 else ports
    if not len(names) == len(ports) == len(ips):
        raise ValueError("give as many ports, and as many in hostaddr, as there are hosts")
    return [_host(*one) for one in zip(names, ports, ips, strict=True)]


def _name_and_port(host: str) -> tuple[str, str]:
    parts = _HOST.fullmatch(host)
    return (parts["ipv6"] or parts["name"], parts["port"] or "") if parts else (host, "")


def _host(name: str, port: str, ip: str) -> Host:
    # A password with a stray character can end up in any of these, so none is repeated.
    if port and not (port.isdecimal() and 0 < int(port) < 2**16):
        raise ValueError("a port must be a number from 1 to 65535")
    try:
        ip = ip and str(ipaddress.ip_address(ip))
    except ValueError:
        raise ValueError("hostaddr must be a numeric address. Give a name as host") from None
    if ip and (not name or name.startswith("/")):
        name = ip
    return Host(name or None, int(port) if port else None, ip or None)
