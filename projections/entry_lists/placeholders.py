"""What people type in a list where they have no name to give."""

import re
import unicodedata

# Compared in lower case, on their letters and digits only.
_WORDS = re.compile(
    r"""tb[acd] | tobe(confirmed|announced|advised|decided|determined|assigned|found)
    | (no|any|need|needs|needa|needsa|looking|lookingfor|lookingfora|seeking|find)partner
    | (partner)?(needed|wanted|required|pending|unknown|tb[acd]) | looking
    | no | none | noone | nobody | null | notyet | noneyet | notknown | notsure | dontknow
    | empty | blank | vacant | open | any | anyone | random | solo | single | alone | bye
    | x+ | 0+ | aucun | yok | belirsiz | لايوجد | بدون | بدونشريك | غيرمحدد | لاحقا""",
    re.VERBOSE,
)
# Na and Nil are also names, so these count only as they are written here.
_AS_WRITTEN = re.compile(r"NA|NIL|nil|NaN|nan|FALSE|[Nn][/.][Aa]\.?|#[A-Z/0]+[!?]?")


def is_placeholder(cell: str) -> bool:
    letters = re.sub(r"[\W_]", "", cell.lower())
    if not letters:
        # A name may be all pictures, but not all punctuation.
        return all(sign == "\ufffd" or unicodedata.category(sign) != "So" for sign in cell)
    return bool(_WORDS.fullmatch(letters) or _AS_WRITTEN.fullmatch(cell))
