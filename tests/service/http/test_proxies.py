"""Whose X-Forwarded-For and X-Forwarded-Proto a node believes."""

import socket
from contextlib import suppress

import httpx
import pytest

from tests.harness import Server, ok
from tests.service.features.accounts.test_sign_in import PASSWORD, join, try_sign_in

OAUTH = "/.well-known/oauth-authorization-server"


def scheme_told_by(address, port):
    """The scheme in a node's own addresses, when a proxy at `address` says that it is https."""
    transport = httpx.HTTPTransport(local_address=address)
    url = httpx.URL(scheme="http", host=address, port=port, path=OAUTH)
    with httpx.Client(transport=transport, trust_env=False) as proxy:
        about = ok(proxy.get(url, headers={"X-Forwarded-Proto": "https"}))
    return httpx.URL(about["issuer"]).scheme


def test_behind_a_proxy_on_this_machine_a_stranger_cannot_lock_the_owner_out(sqlite_server):
    api = sqlite_server.api
    ann = join(api, password=PASSWORD)
    guesses = [try_sign_in(api, "192.0.2.1", name=ann.name, password="wrong") for _ in range(11)]
    assert [guess.status_code for guess in guesses] == [401] * 10 + [429]
    ok(try_sign_in(api, "192.0.2.2", name=ann.name, password=PASSWORD))


def test_a_proxy_on_this_machine_is_believed_over_ipv4(sqlite_server):
    assert scheme_told_by("127.0.0.1", sqlite_server.port) == "https"


@pytest.mark.parametrize(("host", "proxy"), [("::1", "::1"), ("::ffff:127.0.0.1", "127.0.0.1")])
def test_a_proxy_on_this_machine_is_believed_on_an_ipv6_socket(sqlite_store, host, proxy):
    class OnIPv6(Server):
        def ready(self):
            with suppress(OSError), socket.create_connection((proxy, self.port)):
                return True

    with OnIPv6(sqlite_store, "--host", host) as server:
        assert scheme_told_by(proxy, server.port) == "https"


@pytest.mark.parametrize(
    ("flags", "env"),
    [
        (["--trusted-proxies", ""], {}),
        ([], {"TRIOMPHE_TRUSTED_PROXIES": ""}),
        (["--trusted-proxies", "192.0.2.0/24"], {}),
    ],
)
def test_a_list_without_loopback_does_not_believe_it(serve, sqlite_store, flags, env):
    assert scheme_told_by("127.0.0.1", serve(sqlite_store, *flags, env=env).port) == "http"
