"""The demo's players, who know no rules and play from `legal`."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import httpx

Json = dict[str, Any]
Choice = Callable[[Json], Json]

RETRIES = 30
_NOT_THE_API = "The reply is not from the API. Check the address in --url."


class ApiError(Exception):
    def __init__(self, reply: httpx.Response) -> None:
        is_problem = _has_type(reply, "application/problem+json")
        problem = reply.json() if is_problem else {"code": "", "detail": _NOT_THE_API}
        self.code: str = problem["code"]
        request = f"{reply.request.method} {reply.request.url.path}"
        super().__init__(f"{request} gave {reply.status_code}: {problem['detail']}")


@dataclass(frozen=True)
class Client:
    http: httpx.AsyncClient
    id: str = ""
    name: str = ""
    token: str = ""

    async def get(self, path: str) -> Json:
        return await self._send("GET", path, None)

    async def post(self, path: str, **body: Any) -> Json:
        return await self._send("POST", path, body)

    async def register(self, name: str) -> Client:
        try:
            account = await self.post("/v1/players", name=name, bot=True)
        except ApiError as error:
            if error.code != "name_taken":
                raise
            account = await self.post("/v1/players", name=distinct(name), bot=True)
        return Client(self.http, account["id"], account["name"], account["token"])

    async def _send(self, method: str, path: str, body: Json | None) -> Json:
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        for _ in range(RETRIES):
            reply = await self.http.request(method, path, json=body, headers=headers)
            if reply.status_code != httpx.codes.TOO_MANY_REQUESTS:
                break
            await asyncio.sleep(int(reply.headers["retry-after"]))
        if not reply.is_success or not _has_type(reply, "application/json"):
            raise ApiError(reply)
        answer: Json = reply.json()
        return answer


def _has_type(reply: httpx.Response, media_type: str) -> bool:
    return bool(reply.headers.get("content-type", "").startswith(media_type))


def distinct(name: str) -> str:
    """For a server on which the demo has run before."""
    return f"{name} {secrets.token_hex(2)}"


def at_random(luck: Random) -> Choice:
    return lambda view: luck.choice(view["legal"])


async def play(game: str, players: Sequence[Client], choose: Choice) -> Json:
    """Plays every seat to the end of the game, and returns the last view."""
    path = f"/v1/games/{game}"
    by_id = {player.id: player for player in players}
    view = await players[0].get(path)
    while view["status"] == "playing":
        player = by_id[view["seats"][view["to_act"][0]]["player"]]
        view = await player.get(path)
        move = {"action": choose(view), "decision": view["decision"]}
        view = (await player.post(f"{path}/actions", **move))["view"]
    return view
