"""Which addresses a webhook may reach: public ones over https, and the operator's own networks."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

import httpx

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network
Resolver = Callable[[str], Awaitable[list[Address]]]

_GLOBAL_UNICAST = ip_network("2000::/3")  # leaves out NAT64, and IPv4 in other guises
# 6to4 and Teredo lead to any IPv4 address. Older Pythons call the protocol blocks global.
_NOT_PUBLIC = [ip_network(block) for block in ("2002::/16", "2001::/23", "192.0.0.0/24")]

# Its own threads, so that a name server that never answers holds up nothing else.
_lookups = ThreadPoolExecutor(256, thread_name_prefix="webhook-names")


class BarredAddress(Exception):
    """The message is for the hook's owner. It never says what a name resolved to."""


def networks(listed: str) -> list[Network]:
    return [ip_network(one.strip(), strict=False) for one in listed.split(",") if one.strip()]


def may_call(address: Address, scheme: str, allowed: Sequence[Network]) -> bool:
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    if any(address in network for network in allowed):
        return True
    return (
        scheme == "https"
        and address.is_global
        and not address.is_multicast
        and (address.version == 4 or address in _GLOBAL_UNICAST)
        and not any(address in block for block in _NOT_PUBLIC)
    )


def check(text: str, allowed: Sequence[Network]) -> None:
    """Refuses what can be told without asking a name server, whose answer may change anyway."""
    try:
        url = httpx.URL(text)
        host = url.raw_host.decode().rstrip(".")
        url.host.encode("idna")  # raises for an empty label, or a false xn--
    except httpx.InvalidURL, ValueError:
        raise BarredAddress("it is not a URL") from None
    if url.scheme not in ("https", "http") or not host or not 0 < (url.port or 443) < 65536:
        raise BarredAddress("it must be a whole https address")
    if url.userinfo:
        raise BarredAddress("leave out the user and password: each call is signed")
    if address := _spelled_address(host):
        _require_callable([address], url.scheme, allowed)
    elif url.scheme == "http" and not allowed:
        raise BarredAddress("only public https addresses are called")


async def destinations(url: httpx.URL, allowed: Sequence[Network], resolve: Resolver) -> list[str]:
    """Asks for the name once. Connect to these, and never to the name."""
    host = url.raw_host.decode()
    spelled = _spelled_address(host.rstrip("."))
    addresses = [spelled] if spelled else await resolve(host)
    _require_callable(addresses, url.scheme, allowed)
    return [str(address) for address in addresses]


async def resolve(host: str) -> list[Address]:
    found = await asyncio.get_running_loop().run_in_executor(
        _lookups, socket.getaddrinfo, host, None, socket.AF_UNSPEC, socket.SOCK_STREAM
    )
    return [ip_address(address[0]) for *_, address in found]


def _require_callable(addresses: list[Address], scheme: str, allowed: Sequence[Network]) -> None:
    if not all(may_call(address, scheme, allowed) for address in addresses):
        raise BarredAddress("only public https addresses are called")


def _spelled_address(host: str) -> Address | None:
    if host == "localhost" or host.endswith(".localhost"):
        return IPv4Address("127.0.0.1")
    try:
        # inet_aton also reads 127.1 and 0x7f000001, as a resolver would.
        return IPv6Address(host) if ":" in host else IPv4Address(socket.inet_aton(host))
    except OSError, ValueError:
        return None
