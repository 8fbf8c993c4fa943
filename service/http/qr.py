"""QR codes as rows of modules, which a page draws for itself."""

from typing import Annotated

import segno
from msgspec import Meta

QrRows = Annotated[
    list[str], Meta(description="A QR code: a string for each row, `1` for dark, with no margin.")
]


def qr_rows(text: str) -> list[str]:
    # Choosing among the eight masks would hold the event loop for ten times as long.
    code = segno.make_qr(text, error="m", mask=2)
    return ["".join(map(str, row)) for row in code.matrix]
