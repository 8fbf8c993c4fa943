// What the tests share. test_javascript.py starts the server, and does to it what `server` asks.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { Client, type NewGame, type Settings, type View } from "triomphe-client";

export const url = process.env.URL!;
export const realFetch = fetch;

export const ME = { type: "me" } as const;
export const BOT = { type: "bot" } as const;
export const firstLegal = (view: View) => view.legal[0];

type Order = "stop" | "start" | "back-up" | "restore" | "organiser" | "backend";

export async function server(order: Order) {
  const reply = await realFetch(`${process.env.CONTROL_URL}/${order}`, { method: "POST" });
  assert.equal(reply.status, 200);
  return reply.text();
}

export const newName = () => `player-${randomUUID().slice(0, 13)}`;

export async function player(settings?: Settings) {
  const { id, token } = await new Client(url).register(newName());
  return Object.assign(new Client(url, token, settings), { id });
}

/** One deal of Trumps, in which the client holds every seat unless told otherwise. */
export const trumps = (client: Client, fields?: Omit<NewGame, "ruleset">) =>
  client.createGame("trumps", { options: { hands: 1 }, seats: [ME, ME, ME, ME], ...fields });

export async function playCard(client: Client, game: string, which = 0) {
  return (await client.act(game, (await client.view(game)).legal[which])).view;
}

export async function revokeToken(client: Client) {
  const { token_id } = await client.me();
  await client.call("DELETE /v1/me/tokens/{token_id}", { path: { token_id } });
}

export async function newTournament() {
  const organiser = new Client(url, await server("organiser"));
  const body = { name: "Cup", ruleset: "trumps-individual", format: "swiss", rounds: 1 } as const;
  const short = { ...body, options: { hands: 1 }, break_seconds: 0 };
  const { id } = await organiser.call("POST /v1/tournaments", { body: short });
  const path = { tournament_id: id };
  const enter = (entrant: Client) =>
    entrant.call("POST /v1/tournaments/{tournament_id}/entries", { path, body: {} });
  return { organiser, id, path, enter };
}

/** The next item that `isWanted`. Unlike `for await`, it leaves the generator open. */
export async function next<Item>(items: AsyncGenerator<Item, void>, isWanted = (_: Item) => true) {
  for (;;) {
    const { done, value } = await items.next();
    assert.ok(!done, "it has ended");
    if (isWanted(value)) return value;
  }
}

type Fault = Response | "unsent" | "reply lost" | "silence";

/** A line to the real server, on which the next requests meet these faults, one each. */
export function line(...faults: Fault[]) {
  const sent: { address: string; headers: Headers; at: number }[] = [];
  async function fetch(address: string, init: RequestInit) {
    sent.push({ address, headers: new Headers(init.headers), at: performance.now() });
    const fault = faults.shift();
    if (!fault) return realFetch(address, init);
    if (typeof fault === "object") return fault;
    if (fault === "reply lost") await (await realFetch(address, init)).text();
    if (fault === "silence") await new Promise((end) => init.signal!.addEventListener("abort", end));
    throw new TypeError("fetch failed");
  }
  return { fetch, sent, faults };
}
