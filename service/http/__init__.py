"""What a feature needs to write its routes."""

from service.http.caching import cached
from service.http.call import Call
from service.http.decoding import Body
from service.http.operation import Operation, route
from service.http.paging import Page, PageQuery
from service.http.replies import Reply, Stream

__all__ = ["Body", "Call", "Operation", "Page", "PageQuery", "Reply", "Stream", "cached", "route"]
