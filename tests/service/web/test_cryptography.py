"""The pages hash as hashlib does and verify as OpenSSL does, with WebCrypto and without."""

import hashlib
import random

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from service.web.files import site
from tests.service.web.browsing import CLUB_HOST

ORDER = 2**252 + 27742317777372353535851937790883648493
NEUTRAL = (1).to_bytes(32, "little")
# Each side of where the padding of either hash needs another block.
LENGTHS = [0, 1, 55, 56, 63, 64, 65, 111, 112, 119, 120, 127, 128, 129, 1000]


def call(page, module, name, cases):
    """Calls a function of the page with each tuple of bytes."""
    return page.evaluate(
        """async ([address, name, cases]) => {
          const module = await import(address);
          const one = async (given) => {
            const answer = await module[name](...given.map((bytes) => Uint8Array.from(bytes)));
            return answer instanceof Uint8Array ? [...answer] : answer;
          };
          return Promise.all(cases.map(one));
        }""",
        [f"/static/{site().version}/proof/{module}.js", name, [[*map(list, c)] for c in cases]],
    )


def flipped(data, luck):
    bit = 1 << luck.randrange(8 * len(data))
    return (int.from_bytes(data) ^ bit).to_bytes(len(data))


def signatures():
    """Cases of `(key, message, signature)`, with whether each is sound."""
    luck = random.Random(8032)
    for length in (1, 47, 48, 64, 200):
        private = Ed25519PrivateKey.from_private_bytes(luck.randbytes(32))
        key, message = private.public_key().public_bytes_raw(), luck.randbytes(length)
        signature = private.sign(message)
        unreduced = (int.from_bytes(signature[32:], "little") + ORDER).to_bytes(32, "little")
        yield (key, message, signature), True
        yield (flipped(key, luck), message, signature), False
        yield (key, flipped(message, luck), signature), False
        yield (key, message, flipped(signature, luck)), False
        yield (key, message, signature[:32] + unreduced), False
    yield (key[1:], message, signature), False
    yield (key, message, signature[1:]), False


@pytest.fixture(params=["webcrypto", "plain-http", "no-ed25519"])
def page(request, server, visit):
    host = CLUB_HOST if request.param == "plain-http" else "127.0.0.1"
    page = visit("/account", site=f"http://{host}:{server.port}")
    if request.param == "no-ed25519":
        page.evaluate("""() => {
          crypto.subtle.importKey = () => Promise.reject(new DOMException("", "NotSupportedError"));
        }""")
    return page


def test_digests_and_signatures_have_the_known_answers(page):
    messages = [random.Random(length).randbytes(length) for length in LENGTHS]
    digests = call(page, "crypto", "sha256", [[message] for message in messages])
    assert digests == [list(hashlib.sha256(message).digest()) for message in messages]
    cases, sound = zip(*signatures(), strict=True)
    assert call(page, "crypto", "isSignedBy", cases) == list(sound)


def test_our_own_sha512_has_the_known_answers(visit):
    messages = [random.Random(length).randbytes(length) for length in LENGTHS]
    digests = call(visit("/account"), "sha2", "sha512", [[message] for message in messages])
    assert digests == [list(hashlib.sha512(message).digest()) for message in messages]


def test_our_own_ed25519_refuses_a_key_that_would_pass_any_message(visit):
    case = (NEUTRAL, b"anything", NEUTRAL + bytes(32))
    assert call(visit("/account"), "ed25519", "isSignedBy", [case]) == [False]
