"""The framing of server-sent events."""

import msgspec

MEDIA_TYPE = "text/event-stream"
PING = b": ping\n\n"

# JSON may hold these raw, but some line readers split on them.
_LINE_BREAKS = {char.encode(): b"\\u%04x" % ord(char) for char in "\x85\u2028\u2029"}

_encode = msgspec.json.Encoder().encode


def frame(data: object, seq: int | None = None) -> bytes:
    line = _encode(data)
    if not line.isascii():
        for raw, escaped in _LINE_BREAKS.items():
            line = line.replace(raw, escaped)
    return b"data: %s\n\n" % line if seq is None else b"id: %d\ndata: %s\n\n" % (seq, line)
