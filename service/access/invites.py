"""An invite follows from its game's or tournament's secret, so it needs no row of its own."""

import hmac


def invite_from(secret_hex: str, id_: str) -> str:
    return hmac.digest(bytes.fromhex(secret_hex), f"invite {id_}".encode(), "sha256")[:16].hex()


def is_invite(given: str | None, right: str) -> bool:
    return given is not None and hmac.compare_digest(given.encode(), right.encode())
