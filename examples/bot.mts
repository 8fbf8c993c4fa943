// A complete bot. It plays every game that its account sits in, whatever the ruleset.
// Needs Node.js 26 or later. Run it as: TOKEN=... node bot.mts http://127.0.0.1:8000

import { randomInt, randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import { setTimeout as sleep } from "node:timers/promises";

type Action = { type: string };
type View = { legal: Action[]; may: Action[]; decision: number };

/** Your strategy goes here. This one accepts no claim, and otherwise picks at random. */
function choose({ legal }: View): Action {
  return legal[0].type === "reject_claim" ? legal[0] : legal[randomInt(legal.length)];
}

/** Sends a request until it is answered. With one key for all tries, it counts only once. */
async function call(path: string, body?: object): Promise<Response> {
  const headers = new Headers({ Authorization: `Bearer ${process.env.TOKEN}` });
  if (body) headers.set("Content-Type", "application/json");
  if (body) headers.set("Idempotency-Key", randomUUID());
  const request = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) };
  const url = new URL(path, process.argv[2]);
  for (;;) {
    const reply = await fetch(url, request).catch(() => null);
    if (reply?.ok && reply.headers.get("Content-Type")?.startsWith("text/html")) {
      console.error(`${url} gave a web page, and not the API. Check the address.`);
      process.exit(1);
    }
    if (reply && (reply.ok || reply.status === 409)) return reply;
    if (reply && reply.status !== 429 && reply.status < 500) {
      console.error(await reply.text());
      process.exit(1);
    }
    await sleep(1000 * Number(reply?.headers.get("Retry-After") ?? 1));
  }
}

async function takeTurns(game: string): Promise<void> {
  let view: View = await (await call(game)).json();
  while (view.legal.length > 0) {
    const back = view.may.find(({ type }) => type === "come_back"); // offered after three timeouts
    const move = { action: back ?? choose(view), decision: view.decision };
    const reply = await call(`${game}/actions`, move); // 409 if the table has moved on
    view = reply.ok ? (await reply.json()).view : await (await call(game)).json();
  }
}

// A new stream starts with the turns that are waiting, so reconnecting loses nothing.
for (;; await sleep(1000)) {
  const stream = await call("/v1/me/stream");
  const input = Readable.fromWeb(stream.body as ReadableStream);
  try {
    for await (const line of createInterface({ input })) {
      const news = line.startsWith("data:") ? JSON.parse(line.slice(5)) : {};
      if (news.type === "your_turn") await takeTurns(`/v1/games/${news.game}`);
    }
  } catch (error) {
    console.error(`Reconnecting: ${error}`);
  }
  input.on("error", () => {}).destroy();
}
