"""From the bytes of an uploaded file to its text."""

from charset_normalizer import from_bytes

# Left to choose among all that it knows, the library takes short lists for far rarer encodings.
ENCODINGS = ["utf_8", "cp1252", "cp1254", "cp1256", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]


def text_of(data: bytes, encoding: str | None = None, *, words: bool = True) -> str:
    """Raises ValueError if it is text in none of `ENCODINGS`, or not in the `encoding` given.

    `words` is false for a file of cards and calls, whose likeness to a language would mislead.
    """
    best = from_bytes(
        data,
        cp_isolation=[encoding] if encoding else ENCODINGS,
        threshold=1e9,  # a file is never refused for looking like noise
        language_threshold=0.1 if words else 1.0,
    ).best()
    if best is None:
        raise ValueError(f"this is not text{f' in {encoding}' if encoding else ''}")
    return str(best)
