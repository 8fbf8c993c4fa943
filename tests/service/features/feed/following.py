"""Reading the feed, as a test's client."""

from collections import defaultdict

from tests.harness import ok


def page(client, cursor=None, **query):
    return ok(client.get("/v1/feed", params=query | ({"cursor": cursor} if cursor else {})))


def now(client):
    return page(client, "now", limit=1)["cursor"]


def read_feed(client, cursor=None, **query):
    """All the items after `cursor`, and the cursor after those."""
    items = []
    while True:
        found = page(client, cursor, **{"limit": 1000} | query)
        items += found["items"]
        cursor = found["cursor"]
        if found["caught_up"]:
            return items, cursor


def logs_in(items):
    """The events of each game and tournament, by its id."""
    logs = defaultdict(list)
    for item in items:
        logs[item["game"] or item["tournament"]].append(item["event"])
    return logs


def types_of(events):
    return [event["data"]["type"] for event in events]
