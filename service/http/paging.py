"""Lists come a page at a time. A cursor is the sort key of the last item that was given."""

import base64
from collections.abc import Callable, Sequence
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from service.http.decoding import Body, check_bounds
from service.runtime.errors import Problem, invalid


class Page[T](Struct):
    """One page of a list."""

    items: list[T]
    next: Annotated[str | None, Meta(description="The `cursor` of the next page, if any.")] = None


class PageQuery(Body):
    limit: Annotated[int, Meta(ge=1, le=1000, description="The most items to give.")] = 100
    cursor: Annotated[
        Annotated[str, Meta(max_length=512)] | None,
        Meta(description="The `next` of the page before."),
    ] = None

    def position[T](self, shape: type[T]) -> T | None:
        """The sort key that the page starts after, or None for the first page."""
        if not self.cursor:
            return None
        try:
            raw = base64.urlsafe_b64decode(self.cursor + "==")
            check_bounds(msgspec.json.decode(raw))
            return msgspec.json.decode(raw, type=shape)
        except ValueError, RecursionError, msgspec.DecodeError, Problem:
            raise invalid("cursor", "pass the `next` of the page before, unchanged") from None

    def page[T](self, found: Sequence[T], position: Callable[[T], object]) -> Page[T]:
        """`found` was fetched with `limit + 1`, so that the last page can say that it is."""
        items = list(found[: self.limit])
        return Page(items, cursor_at(position(items[-1])) if len(found) > self.limit else None)


def cursor_at(position: object) -> str:
    return base64.urlsafe_b64encode(msgspec.json.encode(position)).rstrip(b"=").decode()
