import assert from "node:assert/strict";
import { test } from "node:test";
import { Client, type FeedItem } from "triomphe-client";
import { line, next, playCard, player, revokeToken, server, trumps, url } from "./support.mts";

const seqs = (items: FeedItem[]) => items.map(({ event }) => event.seq);
const upTo = (last: number) => Array.from({ length: last }, (_, n) => n + 1);
const now = async (client: Client) =>
  (await client.call("GET /v1/feed", { query: { cursor: "now" } })).cursor;

test("the feed is read to its end by pages, and goes on from any item", async () => {
  const ann = await player();
  const cursor = await now(ann);
  const game = await trumps(ann);
  const items = await Array.fromAsync(ann.feed({ cursor, limit: 2 }));
  assert.deepEqual(seqs(items), upTo(game.seq));
  assert.deepEqual(await Array.fromAsync(ann.feed({ cursor: items[0].cursor })), items.slice(1));
});

test("the cursor moves past what was not asked for", async () => {
  const ann = await player();
  const [cursor, saved] = [await now(ann), [] as string[]];
  await trumps(ann);
  const onCursor = (moved: string) => saved.push(moved);
  assert.deepEqual(await Array.fromAsync(ann.feed({ cursor, types: ["ruling_made"], onCursor })), []);
  assert.equal(saved.at(-1), await now(ann));
});

test("a follower from now gets each later event once, though replies are lost", async () => {
  const [ann, { fetch, faults }] = [await player(), line()];
  await trumps(ann);
  const begun = Promise.withResolvers<string>();
  const follower = new Client(url, null, { fetch, patience: 0 });
  const items = follower.feed({ cursor: "now", follow: true, onCursor: begun.resolve });
  const first = next(items);
  await begun.promise;
  faults.push("reply lost", "unsent");
  const { id } = await trumps(ann);
  const seen = [await first];
  const { seq } = await playCard(ann, id);
  while (seen.length < seq) seen.push(await next(items));
  assert.deepEqual(seqs(seen), upTo(seq));
  assert.ok(seen.every(({ game }) => game === id));
  assert.ok(faults.length < 2);
});

test("a follower is told of a restore, even once the feed has grown past its cursor", async () => {
  const ann = await player();
  const { id } = await trumps(ann);
  await server("back-up");
  const items = ann.feed({ cursor: await now(ann), follow: true });
  await playCard(ann, id);
  const lost = await next(items);
  await server("restore");
  await playCard(ann, id, 1);
  await playCard(ann, id);
  await assert.rejects(items.next(), { code: "log_rewound" });
  await assert.rejects(ann.feed({ cursor: lost.cursor }).next(), { code: "log_rewound" });
});

test("a follower stops when it is cancelled, or its token is revoked", async () => {
  const ann = await player();
  const [cursor, signal] = [await now(ann), AbortSignal.timeout(100)];
  await assert.rejects(ann.feed({ cursor, follow: true, signal }).next(), { name: "TimeoutError" });
  const end = assert.rejects(ann.feed({ cursor, follow: true }).next(), { code: "unauthenticated" });
  await revokeToken(ann);
  await trumps(await player()); // a long poll is refused when its wait ends
  await end;
});

test("a back end makes, finds and erases a player under an id of its own", async () => {
  const [studio, user] = [new Client(url, await server("backend")), "auth0|42 ?#محمد"];
  const made = await studio.putBackendPlayer(user, "Ada");
  assert.deepEqual(await studio.backendPlayer(user), made);
  const { token } = await studio.createBackendPlayerToken(user, { expires_in: 60 });
  assert.equal((await new Client(url, token).me()).id, made.id);
  await studio.eraseBackendPlayer(user);
  await assert.rejects(studio.backendPlayer(user), { code: "not_found" });
});
