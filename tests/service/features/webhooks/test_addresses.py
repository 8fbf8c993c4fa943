"""Judged as pure functions, with made-up answers. Nothing here connects to anything."""

from ipaddress import ip_address

import httpx
import pytest

from service.features.webhooks.addresses import (
    BarredAddress,
    check,
    destinations,
    may_call,
    networks,
)

PUBLIC = "93.184.215.14"
NOT_PUBLIC = """
    127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.8 224.0.0.1
    255.255.255.255 :: ::1 fe80::1 fd00::1 fec0::1 ff0e::1 ::ffff:10.0.0.1 ::ffff:127.0.0.1
    ::10.0.0.1 64:ff9b::a00:1 2002:a00:1:: 2001::1
""".split()  # noqa: SIM905


def answering(*answers):
    left = iter(answers)

    async def resolve(host):
        return [ip_address(one) for one in next(left).split()]

    return resolve


@pytest.mark.parametrize("address", NOT_PUBLIC)
def test_what_is_not_public_is_not_called(address):
    assert not may_call(ip_address(address), "https", [])


@pytest.mark.parametrize("address", [PUBLIC, f"::ffff:{PUBLIC}", "2606:2800:21f::1"])
def test_a_public_address_is_called_only_over_https(address):
    assert may_call(ip_address(address), "https", [])
    assert not may_call(ip_address(address), "http", networks("10.0.0.0/8"))


def test_the_operator_s_networks_are_called_over_http_too():
    allowed = networks("10.1.0.0/16, fd00::/8")
    verdicts = {"10.1.2.3": True, "::ffff:10.1.2.3": True, "fd00::1": True, "10.2.0.1": False}
    assert {one: may_call(ip_address(one), "http", allowed) for one in verdicts} == verdicts


@pytest.mark.parametrize(
    "url",
    [
        "http://bot.example/",
        "https://localhost./",
        "https://127.1/",
        "https://0x7f000001/",
        "https://[::ffff:10.0.0.1]/",
        "https://user:password@bot.example/",
        "https://bot.example:99999/",
        "https://bot..example/",
        "https://xn--/",
        "ftp://bot.example/",
        "bot.example",
        "",
    ],
)
def test_a_hopeless_url_is_refused_when_the_hook_is_made(url):
    with pytest.raises(BarredAddress):
        check(url, [])


async def test_a_name_is_judged_by_the_one_answer_that_is_then_used():
    url, resolve = httpx.URL("https://bot.example/"), answering(PUBLIC, "10.0.0.1")
    assert await destinations(url, [], resolve) == [PUBLIC]
    with pytest.raises(BarredAddress):
        await destinations(url, [], resolve)


async def test_one_private_address_among_a_name_s_bars_it():
    with pytest.raises(BarredAddress):
        await destinations(httpx.URL("https://bot.example/"), [], answering(f"{PUBLIC} fe80::1"))
