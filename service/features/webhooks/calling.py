"""One signed call to a receiver."""

import asyncio
import socket
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

import httpx
from standardwebhooks.webhooks import Webhook

from service.features.webhooks import addresses
from service.features.webhooks.addresses import BarredAddress, Network, Resolver
from triomphe.client.retry_after import seconds_asked

ANSWER_SECONDS = 20  # the Standard Webhooks specification advises 15 to 30
CONNECT_SECONDS = 4


class Answer(NamedTuple):
    """The receiver's status, or why there is none."""

    status: int | None = None
    error: str | None = None
    retry_after_seconds: float = 0

    @property
    def accepted(self) -> bool:
        return self.status is not None and 200 <= self.status < 300


class Courier:
    def __init__(self, allowed: Sequence[Network], resolve: Resolver = addresses.resolve) -> None:
        self._allowed = allowed
        self._resolve = resolve
        self._tls = httpx.create_ssl_context()

    async def call(self, url: str, secret: str, message_id: str, body: str) -> Answer:
        now = datetime.now(UTC)
        headers = {
            "content-type": "application/json",
            "user-agent": "Triomphe",
            "webhook-id": message_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Webhook(secret).sign(message_id, now, body),
        }
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                return await self._post(httpx.URL(url), headers, body)
        except BarredAddress as barred:
            return Answer(error=f"Not called: {barred}.")
        except socket.gaierror:
            return Answer(error="The name was not found.")
        except TimeoutError:
            return Answer(error=f"No answer within {ANSWER_SECONDS} s.")
        except httpx.TransportError, OSError:
            return Answer(error="The connection broke, or the answer was not HTTP.")

    async def _post(self, url: httpx.URL, headers: dict[str, str], body: str) -> Answer:
        for address in await addresses.destinations(url, self._allowed, self._resolve):
            request = httpx.Request(
                "POST",
                url.copy_with(host=address),
                headers=headers | {"host": url.netloc.decode()},
                content=body,
                extensions={
                    "sni_hostname": url.raw_host.decode(),
                    "timeout": {"connect": CONNECT_SECONDS},
                },
            )
            # A bare transport follows no redirect, takes no proxy, and logs no address.
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                async with httpx.AsyncHTTPTransport(verify=self._tls) as transport:
                    response = await transport.handle_async_request(request)
                    await response.aclose()
                    return Answer(response.status_code, retry_after_seconds=seconds_asked(response))
        return Answer(error="No connection could be made, or the certificate is not valid.")
