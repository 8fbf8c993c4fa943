import asyncio
import ssl

import pytest

from service.features.webhooks.addresses import networks
from service.features.webhooks.calling import Courier
from tests.harness import wait_until
from tests.harness.certificates import make_certificate
from tests.service.features.webhooks.receiver import Receiver
from tests.service.features.webhooks.test_addresses import answering

LOOPBACK = networks("127.0.0.1/32")
MESSAGE = ("whsec_c2VjcmV0", "msg_1", "{}")


@pytest.fixture
def tls(tmp_path, monkeypatch):
    """A server's context for bot.example, with a certificate that this process trusts."""
    certificate, key = make_certificate(tmp_path, "DNS:bot.example")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context


async def test_the_call_goes_to_the_judged_address_and_checks_the_certificate_of_the_name(tls):
    courier = Courier(LOOPBACK, answering("127.0.0.1", "127.0.0.1"))
    with Receiver(tls=tls) as receiver:
        port = receiver.server_port
        assert (await courier.call(f"https://bot.example:{port}/", *MESSAGE)).accepted
        assert "certificate" in (await courier.call(f"https://b.example:{port}/", *MESSAGE)).error
    assert [call.headers["host"] for call in receiver.calls] == [f"bot.example:{port}"]


async def test_a_redirect_is_a_failure_and_is_not_followed():
    with Receiver(307) as receiver:
        answer = await Courier(LOOPBACK).call(f"{receiver.url}/hook", *MESSAGE)
    assert (answer.status, answer.accepted, len(receiver.calls)) == (307, False, 1)


@pytest.mark.parametrize(("seconds", "is_in_time"), [(15, True), (30, False)])
async def test_a_receiver_has_15_to_30_seconds_to_answer(monkeypatch, seconds, is_in_time):
    loop = asyncio.get_running_loop()
    with Receiver() as receiver:
        receiver.may_answer.clear()
        call = asyncio.create_task(Courier(LOOPBACK).call(receiver.url, *MESSAGE))
        await asyncio.to_thread(wait_until, lambda: receiver.calls)
        monkeypatch.setattr(loop, "time", lambda real=loop.time: real() + seconds)
        await asyncio.sleep(0.01)  # so that a timeout which is now due comes first
        receiver.may_answer.set()
        assert (await call).accepted == is_in_time
