"""Serves the pages and their files. All that a page shows comes from /v1."""

import asyncio
from contextlib import suppress
from functools import partial

from msgspec import Struct

from service.features.replays import pictures
from service.features.site import previews
from service.features.site.previews import Preview
from service.http import ANYONE, Call, Operation, Reply, cached, route
from service.http.operation import PATH_PARAMETER
from service.runtime.costly import run_costly
from service.runtime.errors import Problem
from service.storage.base import StoreUnavailable
from service.web.files import site

PREVIEW_SECONDS = 1

PAGES = (
    "/",
    "/play",
    "/games",
    "/games/{game_id}",
    "/leaderboards",
    "/leaderboards/{ruleset}",
    "/players/{player_id}",
    "/tournaments",
    "/tournaments/{tournament_id}",
    "/seasons/{season_id}",
    "/audit",
    "/hand",
    "/rules",
    "/rules/{ruleset}",
    "/account",
    "/oauth/authorize",
)

# Trusted Types with no policy: the browser itself refuses to turn any string into markup.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'self'; require-trusted-types-for 'script'; trusted-types 'none'"
)
_FRAMABLE = {
    "content-security-policy": _POLICY,
    "referrer-policy": "no-referrer",  # a private game's address holds its invite
    "cache-control": "no-cache",
}
_UNFRAMABLE = _FRAMABLE | {
    "content-security-policy": f"{_POLICY}; frame-ancestors 'none'",
    "x-frame-options": "DENY",
}


class _Address(Struct):
    """A page's script reads its query, so anything may be in it."""

    at: str = ""
    seat: str = ""

    def __getattr__(self, name: str) -> str:
        if name.startswith("__"):
            raise AttributeError(name)
        return ""


def _page(path: str, headers: dict[str, str]) -> Operation:
    async def get_page(call: Call, query: _Address, **ids: str) -> Reply:
        preview, origin = None, ""
        # The page itself needs neither the database nor a sound Host header.
        with suppress(Problem, StoreUnavailable, TimeoutError):
            origin = call.origin
            async with asyncio.timeout(PREVIEW_SECONDS):
                if game := ids.get("game_id"):
                    preview = await previews.of_game(call, game, query.at, query.seat)
                if not preview and (tournament := ids.get("tournament_id") or game):
                    preview = await previews.of_tournament(call, tournament)
        tags = (preview or Preview()).tags(origin).encode()
        page = site().shell.replace(b"<title>Triomphe</title>", tags)
        return Reply(page, media_type="text/html", headers=headers)

    return Operation(
        method="GET",
        path=path,
        handler=get_page,
        access=ANYONE,
        path_types=dict.fromkeys(PATH_PARAMETER.findall(path), str),
        query=_Address,
        body=None,
        returns=Reply,
        documented=False,
    )


def not_found_page() -> Reply:
    return Reply(site().shell, media_type="text/html", status=404, headers=_UNFRAMABLE)


@route("GET", previews.EMBLEM, access=ANYONE, documented=False)
async def get_emblem(call: Call) -> Reply:
    make = partial(run_costly, pictures.raster, pictures.emblem())
    return await cached(call, "emblem", make, media_type=pictures.PNG)


@route("GET", "/static/{version}/{folder}/{name}", access=ANYONE, documented=False)
async def get_static_file(call: Call, version: str, folder: str, name: str) -> Reply:
    file = site().files.get((folder, name))
    if file is None:
        raise Problem("not_found", "There is no such file.")
    # During an upgrade, a page from one node may ask another for a version that it does not have.
    keep = "public, max-age=31536000, immutable" if version == site().version else "no-store"
    return Reply(file.content, media_type=file.media_type, headers={"cache-control": keep})


ROUTES = (
    *(_page(path, _UNFRAMABLE) for path in PAGES),
    _page("/embed/{game_id}", _FRAMABLE),
    get_emblem,
    get_static_file,
)
