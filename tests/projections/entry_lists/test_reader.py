# ruff: noqa: RUF001
import pytest

from projections.bridge.board import UnreadableRecord
from projections.entry_lists.reader import read_entry_list
from tests.projections.entry_lists.spreadsheets import ods, xlsx

CLEAN = 'player,partner\nZoë,"Smith, Ann"\nBob,\n'
ROWS = [["Spring pairs"], [], ["No", "Player", "Partner"], [1, "Zoë", "Smith, Ann"], [2, "Bob"]]


def names(data, **how):
    data = data.encode() if isinstance(data, str) else data
    return [(row.player, row.partner) for row in read_entry_list(data, **how)[0]]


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
        pytest.param(xlsx({"Entries": ROWS}), id="xlsx"),
        pytest.param(ods({"Entries": ROWS}), id="ods"),
        pytest.param(xlsx({"Notes": [["Bring cards"]], "Entries": ROWS}), id="second sheet"),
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


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_workbook_keeps_its_row_numbers_and_whole_numbers_and_names_the_sheet_read(save):
    rows, warnings = read_entry_list(save({"A": [[], ["Name"], [7], ["سمير"]], "B": [["x"]]}))
    assert [(row.line, row.player) for row in rows] == [(3, "7"), (4, "سمير")]
    assert warnings == ['Only the sheet "A" was read.']


@pytest.mark.parametrize(
    ("encoding", "listed"),
    [
        ("windows-1256", "سمير,ليلى,خالد,فاطمة,يوسف"),
        (
            "windows-1254",
            "Ayşe Yılmaz,Işıl Kaya,Çağrı Demir,Gökhan Şahin,Şule Çelik,Barış Yıldız,"
            "Mehmet Arslan,Ali Doğan,Zeynep Kılıç,İbrahim Aslan,Elif Koç,Hüseyin Kurt",
        ),
    ],
)
def test_arabic_and_turkish_lists_saved_by_windows_keep_their_letters(encoding, listed):
    saved = "\r\n".join(["Name", *listed.split(",")]).encode(encoding)
    assert names(saved) == [(name, None) for name in listed.split(",")]


def test_letters_that_may_be_turkish_are_never_guessed_at():
    saved = "Name\nAyşe\nBob\n".encode("windows-1254")
    with pytest.raises(UnreadableRecord, match='line 2: "Ayþe" may be "Ayşe"'):
        names(saved)
    assert "Ayşe" in read_entry_list(saved, is_preview=True)[1][0]
    assert read_entry_list(saved, encoding="windows-1254")[0][0].player == "Ayşe"
    assert names("Name\nÞór\n") == [("Þór", None)]


def test_a_name_with_a_letter_that_turkish_windows_lacks_is_not_in_doubt():
    assert names("Name\nJan Nižný\n".encode("windows-1252")) == [("Jan Nižný", None)]


@pytest.mark.parametrize(
    "saved",
    [
        "Name,Surname,Partner\nAnn,Lee,Bob Ray\n",
        "Surname,Name,Partner name,Partner surname\nLee,Ann,Bob,Ray\n",
        "First name,Name,Partner first name,Partner last name\nAnn,Lee,Bob,Ray\n",
        "Name,Surname,Partner\nAnn Lee,Lee,Bob Ray\n",
        "Full name,First name,Partner\nAnn Lee,Annie,Bob Ray\n",
        "Adı;Soyadı;Ortak\nAnn;Lee;Bob Ray\n",
    ],
)
def test_the_parts_of_a_name_are_joined(saved):
    assert names(saved) == [("Ann Lee", "Bob Ray")]


@pytest.mark.parametrize(
    "placeholder",
    [
        "TBC",
        "t.b.a.",
        "(tbd)",
        "-",
        "—",
        "????",
        "n/a",
        "#N/A",
        "None",
        "Needs a partner",
        "xx",
        "0",
    ],
)
def test_a_placeholder_is_no_partner_and_no_player(placeholder):
    saved = f"player,partner\nAnn,{placeholder}\n{placeholder},Bob\n{placeholder},\n"
    rows, warnings = read_entry_list(saved.encode())
    assert [(row.player, row.partner) for row in rows] == [("Ann", None), ("Bob", None)]
    assert warnings == [
        f'Line {line}: "{placeholder}" is not a name, and was left out.' for line in (2, 3, 4)
    ]


@pytest.mark.parametrize("name", ["Na", "Nil", "Xu", "Noone Smith", "🂡", "007"])
def test_a_short_or_odd_name_is_no_placeholder(name):
    assert names(f"player,partner\nAnn,{name}\n") == [("Ann", name)]
