"""What a feature needs to write its routes."""

from service.http.caching import cached
from service.http.call import Call
from service.http.decoding import Body
from service.http.operation import Operation, route, routes_in
from service.http.paging import Page, PageQuery
from service.http.replies import Reply, Stream
from service.http.rules import ADMINS, ANYONE, ORGANIZERS, OWN_ACCOUNT, Rule

__all__ = [
    "ADMINS",
    "ANYONE",
    "ORGANIZERS",
    "OWN_ACCOUNT",
    "Body",
    "Call",
    "Operation",
    "Page",
    "PageQuery",
    "Reply",
    "Rule",
    "Stream",
    "cached",
    "route",
    "routes_in",
]
