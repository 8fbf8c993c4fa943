import pytest

from service.http import Body, PageQuery, Reply
from service.http.decoding import BodyDecoder, decode_query, parse_query
from service.http.paging import cursor_at
from service.runtime.errors import Problem


class Seat(Body):
    level: str = ""


class Table(Body):
    hands: int = 1
    seats: list[Seat] = []  # noqa: RUF012
    options: dict[str, object] = {}  # noqa: RUF012


def detail_of(refused, *arguments):
    with pytest.raises(Problem) as caught:
        refused(*arguments)
    assert caught.value.code == "invalid_request"
    return caught.value.detail


@pytest.mark.parametrize(
    ("body", "detail"),
    [
        (b'{"hands": "3"}', "`hands`: expected `int`, got `str`"),
        (b'{"hands": 3.5}', "`hands`: expected `int`, got `float`"),
        (b'{"hands": 1e300}', "`hands`: the number is out of range"),
        (b'{"hands": true}', "`hands`: expected `int`, got `bool`"),
        (b'{"hands": 9007199254740992}', "`hands`: the number is out of range"),
        (b'{"hnads": 3}', "unknown field `hnads`"),
        (b'{"seats": [{}, {"level": 3}]}', "`seats[1].level`: expected `str`"),
        (b'{"seats": [{"level": "\\u0000"}]}', "`seats[0].level`: it must not hold a NUL"),
        (b'{"options": {"\\u0000": 1}}', "`options`: it must not hold a NUL"),
        (b'{"options": {"x": "%s"}}' % (b"a" * 10_001), "`options.x`: keep it to 10000"),
        (b'{"options": {"x": %s}}' % (b"[" * 20 + b"]" * 20), "at most 16 deep"),
        (b"[" * 100_000, "at most 16 deep"),
        (b'{"options": {"x": "\xff"}}', "UTF-8"),
        (b"hands=3", "`body`: it must be JSON"),
        (b"[]", "`body`: expected `object`"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_body_is_refused_by_the_name_of_its_field(body, detail):
    assert detail in detail_of(BodyDecoder(Table), body)


@pytest.mark.parametrize("body", [b"", b"\xef\xbb\xbf{}"])
def test_an_empty_body_or_a_byte_order_mark_is_no_fault(body):
    assert BodyDecoder(Table)(body) == Table()


def test_a_whole_number_is_an_integer_however_it_is_written():
    table = BodyDecoder(Table)(b'{"hands": 3.0, "options": {"target": 1e1}}')
    assert repr(table) == repr(Table(3, options={"target": 10}))


def test_null_in_a_query_is_only_a_word():
    class Query(Body):
        name: str | None = None
        seat: int | None = None

    assert decode_query({"name": "null"}, Query) == Query("null")
    assert "`seat`: leave it out" in detail_of(decode_query, {"seat": "null"}, Query)


@pytest.mark.parametrize(
    ("query", "detail"),
    [
        (b"limit=0", "`limit`: expected `int` >= 1"),
        (b"limit=1001", "`limit`: expected `int` <= 1000"),
        (b"limit=1&limit=2", "`limit`: give it once"),
        (b"limt=1", "unknown field `limt`"),
        (b"cursor=%00", "`cursor`: it must not hold a NUL"),
        (b"cursor=%ff", "UTF-8"),
    ],
)
def test_a_bad_query_is_refused_by_the_name_of_its_parameter(query, detail):
    assert detail in detail_of(lambda: decode_query(parse_query(query), PageQuery))


def test_a_page_has_a_cursor_only_when_more_follows():
    query = PageQuery(limit=2)
    assert query.page([5, 6], lambda item: item).next is None
    page = query.page([5, 6, 7], lambda item: (item, "é"))
    assert page.items == [5, 6]
    assert PageQuery(cursor=page.next).position(tuple[int, str]) == (6, "é")


@pytest.mark.parametrize("cursor", ["!", "é", cursor_at("x"), cursor_at([2**70, "x"])])
def test_a_cursor_that_was_not_ours_is_refused(cursor):
    assert "`cursor`" in detail_of(PageQuery(cursor=cursor).position, tuple[int, str])


def test_a_download_keeps_its_name_in_any_script_and_cannot_add_a_header():
    headers = dict(Reply(filename='تر"\r\n.csv').headers)
    assert headers[b"content-disposition"] == (
        b"attachment; filename=\"_____.csv\"; filename*=UTF-8''%D8%AA%D8%B1%22__.csv"
    )
