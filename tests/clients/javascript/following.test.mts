import assert from "node:assert/strict";
import { test } from "node:test";
import { Client, type Refused } from "triomphe-client";
import { BOT, ME, firstLegal, line, newTournament, next, playCard } from "./support.mts";
import { player, revokeToken, server, trumps, url } from "./support.mts";

test("two players play to the end, and a spectator follows them there", async () => {
  const [ann, bob] = [await player(), await player()];
  const { id } = await trumps(ann, { seats: [ME, { type: "open" }, BOT, BOT] });
  const views = new Client(url).follow(id);
  assert.equal((await next(views)).status, "waiting");
  const playing = ann.play(id, async (view) => firstLegal(view));
  await bob.takeSeat(id);
  const [seen, last] = await Promise.all([Array.fromAsync(views), playing, bob.play(id, firstLegal)]);
  assert.equal(last.status, "finished");
  assert.deepEqual(seen.at(-1)?.result, last.result);
  assert.ok(seen.every((view, n) => n === 0 || view.seq > seen[n - 1].seq));
});

test("a player whom matchmaking moves is followed, and plays, at the new table", async () => {
  const [ann, bob, cat, dan] = [await player(), await player(), await player(), await player()];
  const options = { hands: 1 };
  const { id } = await ann.findGame("trumps", { options, partner: bob.id });
  const left = await cat.findGame("trumps", { options });
  await dan.findGame("trumps", { options });
  const views = cat.follow(left.id);
  await next(views);
  const moved = [cat.play(left.id, firstLegal), dan.play(left.id, firstLegal)];
  await bob.findGame("trumps", { options, partner: ann.id });
  const pair = [ann.play(id, firstLegal), bob.play(id, firstLegal)];
  const [seen, ...ends] = await Promise.all([Array.fromAsync(views), ...moved, ...pair]);
  for (const view of [seen.at(-1), ...ends]) assert.deepEqual([view?.id, view?.status], [id, "finished"]);
});

test("a bot takes the seat that is reserved for it, and plays", async () => {
  const [host, bot] = [await player(), await player()];
  const running = bot.run(firstLegal, { until: ({ type }) => type === "game_ended" });
  const { id } = await trumps(host, { seats: [{ type: "reserved", player: bot.id }, BOT, BOT, BOT] });
  await running;
  assert.equal((await host.view(id)).status, "finished");
});

test("a seat that is away comes back", async () => {
  const ann = await player();
  const { id } = await trumps(ann, { seats: [ME, { type: "open" }, BOT, BOT], turn_seconds: 1 });
  const bob = await player();
  await bob.takeSeat(id);
  const playing = bob.play(id, firstLegal);
  await next(ann.follow(id), ({ seats }) => Boolean(seats[0].away));
  await Promise.all([ann.play(id, firstLegal), playing]);
  assert.ok((await Array.fromAsync(ann.events(id))).some(({ data }) => data.type === "seat_back"));
});

test("with an interval, no connection is held", async () => {
  const { fetch, sent } = line();
  const ann = await player();
  const after = await trumps(ann);
  const views = new Client(url, null, { fetch }).follow(after.id, { after, interval: () => 0.05 });
  const [seen, moved] = await Promise.all([next(views), playCard(ann, after.id)]);
  assert.equal(seen.seq, moved.seq);
  assert.ok(sent.every(({ address }) => !address.includes("wait=")));
});

test("a tournament is followed to its end", async () => {
  const { organiser, id, path, enter } = await newTournament();
  const views = new Client(url).followTournament(id);
  assert.equal((await next(views)).entries, 0);
  const bots = await Promise.all([player(), player(), player(), player()]);
  await Promise.all([...bots.map(enter), next(views, ({ entries }) => entries === 4)]);
  await organiser.call("POST /v1/tournaments/{tournament_id}/start", { path });
  const playing = bots.map((bot) => bot.run(firstLegal, { until: ({ type }) => type === "game_ended" }));
  const [seen] = await Promise.all([Array.fromAsync(views), ...playing]);
  assert.equal(seen.at(-1)?.status, "finished");
});

/** One of each kind of follower, which has been given all that there is. */
async function followers(client: Client, options = {}) {
  const [game, tournament] = [await trumps(client), await newTournament()];
  const all = {
    game: client.follow(game.id, options),
    tournament: client.followTournament(tournament.id, options),
    account: client.followAccount(options),
  };
  await next(all.game);
  await next(all.tournament);
  await next(all.account, ({ type }) => type === "your_turn");
  return { all, game: game.id, enter: tournament.enter };
}

test("every follower can be cancelled while it waits", async () => {
  const controller = new AbortController();
  const { all } = await followers(await player(), { signal: controller.signal });
  const ends = Object.values(all).map((one) => assert.rejects(one.next(), { name: "AbortError" }));
  await new Client(url).call("GET /health");
  controller.abort();
  await Promise.all(ends);
});

test("every follower stops once its token is revoked", async () => {
  const ann = await player();
  const { token } = await ann.call("POST /v1/me/tokens", { body: { scopes: ["play"] } });
  const { all, game } = await followers(ann);
  const ends = Object.values(all).map((one) =>
    assert.rejects(Array.fromAsync<unknown>(one), { name: "Refused", code: "unauthenticated" }),
  );
  await revokeToken(ann);
  await playCard(new Client(url, token), game); // a long poll is refused when its wait ends
  await Promise.all(ends);
});

test("a game is followed on with a token that has replaced the one that ended", async () => {
  const ann = await player();
  const after = await trumps(ann, { visibility: "private" });
  let { token } = await ann.call("POST /v1/me/tokens", { body: { scopes: ["read"] } });
  const seen = next(new Client(url, () => token).follow(after.id, { after }));
  const ending = new Client(url, token);
  token = ann.token!;
  await revokeToken(ending);
  assert.equal((await playCard(ann, after.id)).seq, (await seen).seq);
});

test("every follower outlasts its patience in an outage, and tells of it", async () => {
  const ann = await player({ patience: 0 });
  const told: (Refused | null)[] = [];
  const allLost = Promise.withResolvers<void>();
  const onConnection = (trouble: Refused | null) => told.push(trouble) >= 6 && allLost.resolve();
  const { all, game, enter } = await followers(ann, { onConnection });
  const news = Promise.all([
    next(all.game),
    next(all.tournament),
    next(all.account, ({ view }) => view.deal?.trick.length === 1),
  ]);
  await server("stop");
  await allLost.promise;
  await server("start");
  const patient = new Client(url, ann.token);
  const [moved] = [await playCard(patient, game), await enter(patient)];
  const [view, tournament] = await news;
  assert.deepEqual([view.seq, tournament.entries], [moved.seq, 1]);
  assert.deepEqual([told[0]?.code, told.at(-1)], ["unavailable", null]);
  await all.account.return();
});

test("after a restore a game and a tournament are read afresh", async () => {
  const ann = await player();
  const [shorter, level, longer] = [await trumps(ann), await trumps(ann), await trumps(ann)];
  const { id, enter } = await newTournament();
  await server("back-up");
  const rewound: string[] = [];
  const games = [];
  for (const { id } of [shorter, level, longer]) {
    await playCard(ann, id);
    const views = ann.follow(id, { onRewind: () => rewound.push(id) });
    await next(views);
    games.push({ id, views });
  }
  await enter(ann);
  const tournament = ann.followTournament(id);
  assert.equal((await next(tournament)).entries, 1);
  const afresh = next(tournament);

  await server("restore");
  await playCard(ann, level.id, 1);
  await playCard(ann, longer.id, 1);
  await playCard(ann, longer.id);
  for (const { id, views } of games) assert.deepEqual(await next(views), await ann.view(id));
  assert.deepEqual(rewound, [shorter.id, level.id, longer.id]);
  assert.equal((await afresh).entries, 0);
});
