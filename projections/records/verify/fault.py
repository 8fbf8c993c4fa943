from typing import Literal, TypeAlias

from msgspec import Struct

Check: TypeAlias = Literal["chain", "signature", "receipt", "commitment", "shuffle", "rules"]


class Fault(Struct, frozen=True):
    """The first event that does not verify, and the check that it fails."""

    seq: int
    check: Check
    detail: str
