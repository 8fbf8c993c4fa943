// Node.js, less what React Native lacks.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "triomphe-client";
import { BOT, ME, firstLegal, newName, newTournament, next, playCard, player } from "./support.mts";
import { realFetch, revokeToken, trumps, url } from "./support.mts";

await realFetch(`${url}/health`); // Node loads its fetch on first use, and needs these for that
for (const [owner, ...names] of [
  [globalThis, "crypto", "TextDecoder", "URLSearchParams"],
  [AbortSignal, "timeout", "any"],
  [AbortSignal.prototype, "throwIfAborted", "reason"],
] as [object, ...string[]][]) {
  for (const name of names) assert.ok(Reflect.deleteProperty(owner, name));
}

const keys: (string | null)[] = [];
Object.assign(globalThis, {
  Response: class {},
  /** It resolves only when the whole body has come, so a stream would never open. */
  async fetch(address: string, init: RequestInit) {
    if (init.method === "POST") keys.push(new Headers(init.headers).get("Idempotency-Key"));
    const reply = await realFetch(address, init);
    const [{ ok, status, headers }, text] = [reply, await reply.text()];
    return { ok, status, headers, text: async () => text };
  },
});

test("each move has its own key, and no key that could be guessed gives an account", async () => {
  const client = new Client(url);
  await client.register(newName());
  const { id } = await trumps(client, { seats: [ME, BOT, BOT, BOT] });
  assert.equal((await client.play(id, firstLegal)).status, "finished");
  const [registration, ...others] = keys;
  assert.equal(registration, null);
  assert.equal(new Set(others.filter(Boolean)).size, 14);
});

test("an account gets the news that its stream would give, once each", async () => {
  const [host, ann] = [await player(), await player()];
  const seat = { type: "reserved", player: ann.id } as const;
  const { id } = await trumps(host, { seats: [seat, BOT, BOT, BOT] });
  const news = ann.followAccount();
  const type = async () => (await next(news)).type;
  assert.equal(await type(), "seat_reserved");
  await ann.takeSeat(id);
  assert.deepEqual([await type(), await type()], ["game_started", "your_turn"]);
  const moved = await playCard(ann, id);
  assert.deepEqual(await next(news), { type: "your_turn", game: id, tournament: null, view: moved });
  await ann.play(id, firstLegal);
  assert.equal(await type(), "game_ended");
  await revokeToken(ann);
  await assert.rejects(news.next(), { code: "unauthenticated" });
});

test("a tournament is followed until that is cancelled", async () => {
  const { id, enter } = await newTournament();
  const controller = new AbortController();
  const views = new Client(url).followTournament(id, { signal: controller.signal });
  await next(views);
  await enter(await player());
  assert.equal((await next(views)).entries, 1);
  const end = assert.rejects(views.next(), { name: "AbortError" });
  controller.abort();
  await end;
});
