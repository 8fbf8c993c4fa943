"""A checkpoint: the head of a log, signed with Ed25519. See docs/audit.md."""

from typing import Annotated

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec import Meta, Struct

type PublicKey = Annotated[
    str, Meta(pattern="^[0-9a-f]{64}$", description="The 32 bytes of an Ed25519 key, in hex.")
]


class Checkpoint(Struct, frozen=True):
    """The server's word that the log `id` had this `hash` at `seq`. Keep one as a receipt."""

    id: str
    seq: Annotated[int, Meta(ge=1)]
    hash: str
    public_key: PublicKey
    signature: Annotated[
        str, Meta(description="Of `triomphe-checkpoint:ID:SEQ:HASH`, by Ed25519, in hex.")
    ]


class Signer:
    def __init__(self, private_key: bytes) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(private_key)
        self.public_key = self._key.public_key().public_bytes_raw().hex()

    def sign(self, log_id: str, seq: int, head: bytes) -> Checkpoint:
        signature = self._key.sign(_message(log_id, seq, head.hex()))
        return Checkpoint(log_id, seq, head.hex(), self.public_key, signature.hex())


def is_signed(checkpoint: Checkpoint) -> bool:
    """By the key that it names. Whose key that is, a checkpoint cannot tell."""
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(checkpoint.public_key))
        message = _message(checkpoint.id, checkpoint.seq, checkpoint.hash)
        key.verify(bytes.fromhex(checkpoint.signature), message)
    except InvalidSignature, ValueError:
        return False
    return True


def _message(log_id: str, seq: int, head: str) -> bytes:
    return f"triomphe-checkpoint:{log_id}:{seq}:{head}".encode()
