"""Authorization codes, and the tokens that they are exchanged for."""

import base64
import hmac
import re
from collections.abc import Mapping
from contextlib import suppress

from service.access.caller import Caller
from service.features.accounts import lineage
from service.features.accounts.accounts import Accounts
from service.features.accounts.tokens import (
    IssuedToken,
    digest,
    insert_token,
    make_room,
    new_secret,
)
from service.features.oauth.requests import Grant, OAuthError, origin_of
from service.runtime.clock import now_ms
from service.runtime.errors import Problem
from service.runtime.parts import Part
from service.storage.base import Database, Row, Transaction

CODE_SECONDS = 120
TOKEN_SECONDS = 90 * 24 * 3600
KEPT_CODES = 100  # for each player; a used one is kept so that a second use is noticed


class AuthorizationCodes(Part):
    def __init__(self, db: Database, accounts: Accounts) -> None:
        self._db = db
        self._accounts = accounts

    async def issue(self, by: Caller, grant: Grant) -> str:
        code, player = new_secret(), by.id
        async with self._db.transaction() as tx:
            made_with = await lineage.of_caller(tx, by)
            await tx.execute(
                """DELETE FROM authorizations WHERE player = $1 AND digest NOT IN (
                       SELECT digest FROM authorizations WHERE player = $1
                       ORDER BY expires_at DESC LIMIT $2)""",
                *(player, KEPT_CODES - 1),
            )
            await tx.execute(
                "INSERT INTO authorizations VALUES ($1, $2, $3, $4, $5, $6, $7, NULL, $8)",
                *(digest(code), player, grant.client_id, grant.redirect_uri),
                *(" ".join(grant.scopes), grant.challenge, now_ms() + CODE_SECONDS * 1000),
                made_with,
            )
        return code

    async def exchange(self, form: Mapping[str, str]) -> IssuedToken:
        for name in ("code", "client_id", "redirect_uri", "code_verifier"):
            if not form.get(name):
                raise OAuthError("invalid_request", f"{name} is missing.")
        sql, key = "SELECT * FROM authorizations WHERE digest = $1", digest(form["code"])
        found = _matching(await self._db.fetch_one(sql, key), form)
        async with self._accounts.changing(found["player"]) as tx:
            issued = await _spend(tx, _matching(await tx.fetch_one(sql, key), form))
        if issued is None:
            raise OAuthError("invalid_grant", "The code was used before, so its token is revoked.")
        return issued

    async def revoke(self, token: str) -> None:
        if holder := await self._accounts.tokens.holder(digest(token)):
            with suppress(Problem):  # it has just been revoked by someone else
                await self._accounts.revoke(holder, holder.token_id)


def _matching(code: Row | None, form: Mapping[str, str]) -> Row:
    if code is None or (code["expires_at"] <= now_ms() and not code["token_id"]):
        raise OAuthError("invalid_grant", "The code is unknown, or has expired.")
    for name in ("client_id", "redirect_uri"):
        if form[name] != code[name]:
            raise OAuthError("invalid_grant", f"The code was given for another {name}.")
    verifier = form["code_verifier"]
    challenge = base64.urlsafe_b64encode(digest(verifier)).decode().rstrip("=")
    if not hmac.compare_digest(challenge, code["challenge"]):
        raise OAuthError("invalid_grant", "code_verifier does not match the challenge.")
    if not re.fullmatch("[A-Za-z0-9._~-]{43,128}", verifier):
        raise OAuthError("invalid_request", "code_verifier must be 43 to 128 URL-safe characters.")
    return code


async def _spend(tx: Transaction, code: Row) -> IssuedToken | None:
    if code["token_id"]:
        await tx.execute("DELETE FROM tokens WHERE id = $1", code["token_id"])
        return None
    await make_room(tx, code["player"], "app")
    issued = await insert_token(
        tx,
        code["player"],
        code["client_id"],
        code["scopes"].split(),
        kind="app",
        expires_at=now_ms() + TOKEN_SECONDS * 1000,
        origin=origin_of(code["redirect_uri"]),
        made_with=code["lineage"],
    )
    sql = "UPDATE authorizations SET token_id = $2 WHERE digest = $1"
    await tx.execute(sql, code["digest"], issued.id)
    return issued
