import assert from "node:assert/strict";
import { test } from "node:test";
import { Client, Refused, type View } from "triomphe-client";
import { BOT, ME, firstLegal, line, newName, player, trumps, url } from "./support.mts";

const busy = (status: number, wait?: string) =>
  new Response("Busy", { status, headers: wait ? { "Retry-After": wait } : {} });

test("a request that is tried again has one key, and takes effect once", async () => {
  const { fetch, sent } = line("reply lost", busy(502), "silence");
  const ann = await player({ fetch });
  const game = await ann.createGame("trumps", {}, { timeout: 2 });
  assert.equal(new Set(sent.map(({ headers }) => headers.get("Idempotency-Key"))).size, 1);
  const games = await Array.fromAsync(ann.games({ player: ann.id }));
  assert.deepEqual(games.map(({ id }) => id), [game.id]);
});

test("a registration whose reply is lost still gives its account", async () => {
  const [client, name] = [new Client(url, null, line("reply lost")), newName()];
  await client.register(name);
  assert.equal((await client.me()).name, name);
});

test("a request is tried again as the player who made it", async () => {
  const [ann, bob] = [await player(line("unsent")), await player()];
  const asked = ann.me();
  ann.token = bob.token;
  assert.equal((await asked).id, ann.id);
  assert.equal((await ann.me()).id, bob.id);
});

test("signing in works though the client's token has ended", async () => {
  const [name, password] = [newName(), "plum anchor violin seventy"];
  const { id } = await new Client(url).register(name, { password });
  const client = new Client(url, "ended");
  await client.signIn({ name, password });
  assert.equal((await client.me()).id, id);
});

test("Retry-After is waited out, unless that would pass the client's patience", async () => {
  const { fetch, sent, faults } = line(busy(429, "1"));
  const ann = await player({ fetch });
  await ann.me();
  assert.ok(sent[1].at - sent[0].at >= 990);

  faults.push(busy(503, new Date(Date.now() + 3_600_000).toUTCString()));
  await assert.rejects(ann.me(), (error: Refused) => error.temporary && error.retryAfter > 3000);
  assert.equal(sent.length, 3);
});

test("a refusal has the API's code, and is not tried again", async () => {
  const { fetch, sent } = line();
  const refusal = await (await player({ fetch })).view("missing").catch((error) => error);
  assert.ok(refusal instanceof Refused);
  assert.deepEqual([refusal.status, refusal.code, sent.length], [404, "not_found", 1]);
});

test("a server that stays out of reach is unavailable", async () => {
  const client = new Client(url, null, { ...line(...Array(50).fill("unsent")), patience: 0.5 });
  await assert.rejects(client.view("any"), { status: 0, code: "unavailable" });
  await assert.rejects(client.follow("any").next(), { status: 0, code: "unavailable" });
});

test("a web page in place of the API is a clear error", async () => {
  const page = () => new Response("<h1>Hello</h1>", { headers: { "Content-Type": "text/html" } });
  const client = new Client(url, null, line(page(), page()));
  await assert.rejects(client.me(), /text\/html.*address of a Triomphe server/);
  await assert.rejects(client.stream("/v1/me/stream").next(), /in place of a stream/);
});

test("a deletion whose reply is lost has succeeded", async () => {
  const { fetch, faults } = line();
  const ann = await player({ fetch });
  const { id } = await ann.call("POST /v1/me/tokens", { body: { scopes: ["play"] } });
  const revoke = () => ann.call("DELETE /v1/me/tokens/{token_id}", { path: { token_id: id } });
  faults.push("reply lost");
  assert.equal(await revoke(), null);
  await assert.rejects(revoke(), { code: "not_found" });
});

test("a malformed address, token or id is refused before anything is sent", async () => {
  const { fetch, sent } = line();
  for (const address of ["", "localhost:8000", undefined]) {
    assert.throws(() => new Client(address as string), /not a server's address/);
  }
  await assert.rejects(new Client(url, "secret\n", { fetch }).me(), /token must be/);
  for (const id of ["", "..", undefined]) {
    await assert.rejects(new Client(url, null, { fetch }).view(id as string), /as its game_id/);
  }
  assert.deepEqual(sent, []);
});

test("a list fetches each page when it is reached", async () => {
  const { fetch, sent } = line();
  const game = await trumps(await player());
  const events = new Client(`${url}/`, null, { fetch }).events(game.id, { limit: 2 });
  await events.next();
  assert.equal(sent.length, 1);
  const rest = await Array.fromAsync(events, ({ seq }) => seq);
  assert.deepEqual(rest, Array.from({ length: game.seq - 1 }, (_, n) => n + 2));
});

test("a file goes up as it is, and comes down whole", async () => {
  const ann = await player();
  const { id } = await trumps(ann, { seats: [ME, BOT, BOT, BOT] });
  await ann.play(id, firstLegal);
  const input = { path: { game_id: id }, query: { format: "pbn" } } as const;
  const body = await ann.download("GET /v1/games/{game_id}/replay", input);
  assert.match(await body.text(), /\[Deal "/);
  await ann.call("POST /v1/imports", { body });
  assert.equal((await Array.fromAsync(ann.items("GET /v1/imports"))).length, 1);
});

test("a request is cancelled in flight, and while it waits to be tried again", async () => {
  for (const fault of ["silence", busy(429, "50")] as const) {
    const client = new Client(url, null, line(fault));
    await assert.rejects(client.me({ signal: AbortSignal.timeout(50) }), { name: "TimeoutError" });
  }
});

// Never run: the compiler must refuse each of these.
async function mistakes(client: Client, view: View) {
  // @ts-expect-error A play needs its card.
  await client.act(view.id, { type: "play" });
  // @ts-expect-error There is no such field.
  await client.createGame("trix", { visibilty: "private" });
  // @ts-expect-error There is no such operation.
  await client.call("GET /v1/game");
  // @ts-expect-error The path needs its id.
  await client.call("GET /v1/games/{game_id}");
  // @ts-expect-error That is not a list.
  client.items("GET /v1/me");
  // @ts-expect-error A game in play has no result.
  (await client.play(view.id, firstLegal)).result.scores;
  for await (const { data } of client.events(view.id)) {
    if (data.type === "card_played") data.card satisfies string;
    // @ts-expect-error Only some events have a card.
    data.card;
  }
}
