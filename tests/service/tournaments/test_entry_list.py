import pytest

from projections.bridge.board import UnreadableRecord
from service.tournaments.entry_list import read_entry_list

CLEAN = 'player,partner\nZoë,"Smith, Ann"\nBob,\n'


def names(data, **how):
    data = data.encode() if isinstance(data, str) else data
    return [(row.player, row.partner) for row in read_entry_list(data, **how)]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        f"```csv\n{CLEAN}```\n",
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("cp1252"),
        "Player\tPartner\r\nZoë\tSmith, Ann\r\nBob\t\r\n".encode("utf-16"),
        "Player 1;Player 2\nZoë;Smith, Ann\nBob\n",
        "sep=;\nplayer;partner\nZoë;Smith, Ann\nBob;\n",
        ',Spring pairs,,\n,,,\n,Club, PARTNER ,Name\n,N,"Smith, Ann", Zoë \n,,,\n,S,,Bob\n',
        'First name,Last name,Partner\nZoë,,"Smith, Ann"\n,Bob,\n',
        'player,partner\n"=""Zoë""","Smith, Ann"\nplayer,partner\nBob,',
        'Zoë,"Smith, Ann"\nBob\n',
        'player,partner,fee\nZoë,"Smith, Ann",10\nBob,,5\nTotal,,15\n',
        'no,player,partner\n1,Zoë,"Smith, Ann"\n2,Bob,\nTOTAL:,3,\n',
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(saved):
    assert names(saved) == [("Zoë", "Smith, Ann"), ("Bob", None)]


def test_a_quotation_mark_is_never_taken_for_the_separator():
    assert names('sep="\nplayer\nAnn\n') == [("Ann", None)]


def test_a_single_column_is_never_split():
    assert names("name\nSmith, Ann\nBob; Jr\n") == [("Smith, Ann", None), ("Bob; Jr", None)]


def test_only_an_apostrophe_that_guards_a_formula_is_dropped():
    assert names("name\n'=1+1\n't Hart\n") == [("=1+1", None), ("'t Hart", None)]


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ("", "line 1: the list names no players"),
        ("player,partner\nAnn,Bob\n,Cat\n", 'line 3: "Cat" has no player'),
        ("player,partner\nSmith, Ann,Bob\n", "line 2: there are more cells than headings"),
        ("player,partner,partner_2\nAnn,Bob,Cat\n", "line 2: an entry is a player or a pair"),
        ("Name,Player\nAnn,Bob\n", 'line 1: "Name" and "Player" head the same thing'),
        ("Club,Who,Paid\nN,Ann,yes\n", "line 1: no column is headed as the player's"),
        ("Club,Partner\nN,Ann\n", "line 1: no column is headed as the player's"),
        (b"PK\x03\x04", "office document"),
    ],
)
def test_an_unreadable_list_is_refused_with_its_line_and_cause(saved, message):
    with pytest.raises(UnreadableRecord, match=message):
        names(saved)


def test_a_title_is_never_made_into_an_account():
    with pytest.raises(UnreadableRecord, match="heading row"):
        names("Spring pairs\nAnn\n", need_heading=True)
