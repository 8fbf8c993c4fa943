from typing import Literal

from msgspec import Struct

type Check = Literal["chain", "signature", "receipt", "commitment", "shuffle", "rules"]


class Fault(Struct, frozen=True):
    """The first event that does not verify, and the check that it fails."""

    seq: int
    check: Check
    detail: str
