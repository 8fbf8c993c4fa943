"""Serves the pages and their files. All that a page shows comes from /v1."""

from service.errors import Problem
from service.http import Call, Operation, Reply, route
from service.web.files import site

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


def _page(path: str, headers: dict[str, str]) -> Operation:
    async def get_page(call: Call) -> Reply:
        return Reply(site().shell, media_type="text/html", headers=headers)

    return Operation(
        method="GET",
        path=path,
        handler=get_page,
        path_types={},
        query=None,
        body=None,
        returns=Reply,
        documented=False,
    )


@route("GET", "/static/{version}/{folder}/{name}", documented=False)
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
    get_static_file,
)
