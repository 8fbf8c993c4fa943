"""When two names are the same."""

import re
import unicodedata

# Unicode's default-ignorable characters that are not formats, and the Arabic tatweel, which only
# stretches a word.
_UNSEEN = re.compile(
    "[\u034f\u0640\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, width, spacing or unseen characters."""
    # Upper case first joins the Turkish dotless i to the others.
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).upper().casefold())
    seen = "".join(c for c in _UNSEEN.sub("", folded) if unicodedata.category(c) != "Cf")
    undotted = seen.replace("i\N{COMBINING DOT ABOVE}", "i")
    return " ".join(unicodedata.normalize("NFC", undotted).split())
