// Plays Trix against house bots through api.d.ts, made by openapi-typescript.

import { randomUUID } from "node:crypto";
import createClient from "openapi-fetch";
import type { paths } from "./api.js";

function ok<T>({ data, error }: { data?: T; error?: { detail: string } }): T {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

const baseUrl = process.argv[2];
const name = `node-${randomUUID().slice(0, 8)}`;
const { token } = ok(await createClient<paths>({ baseUrl }).POST("/v1/players", { body: { name } }));
const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });

const bot = { type: "bot" } as const;
let view = ok(
  await api.POST("/v1/games", { body: { ruleset: "trix", seats: [{ type: "me" }, bot, bot, bot] } }),
);
const params = { path: { game_id: view.id } };
const points: (number[] | undefined)[] = [];
while (view.status === "playing") {
  const body = { action: view.legal[0], decision: view.decision };
  const reply = ok(await api.POST("/v1/games/{game_id}/actions", { params, body }));
  for (const { data } of reply.events) {
    if (data.type === "deal_scored") points.push(data.points);
  }
  view = reply.view;
}
console.log(JSON.stringify({ game: view.id, scores: view.result?.scores, points }));

// @ts-expect-error The types are strict enough to catch a play without its card.
const incomplete: (typeof view.legal)[number] = { type: "play" };
