// A record, an export or a receipt that was dropped. The server draws its views, and keeps nothing.

import { checkLog, checkReceipt, checkRecord, isRecord } from "../proof/record.js";
import { Playback, withSheet } from "./playback.js";
import { Viewer } from "./viewer.js";
import { Problem, get, getAll, post } from "../site/api.js";
import { h, redraw } from "../site/dom.js";
import { t, tn } from "../site/language.js";
import { isolated } from "../site/names.js";
import { field, prose, select } from "../site/parts.js";
import { rulesets } from "../site/rulesets.js";
import { drawDocket } from "../archive/docket.js";
import { drawVerdict } from "../audit/verdict.js";

const mistake = (detail) => new Problem(0, { detail });
const isReceipt = (value) =>
  ["id", "hash", "signature"].every((key) => typeof value[key] === "string");
const idOf = (record) => record.events[0].data.id;

/** `{ receipt }`, or `{ games }` with an export's `head`, `events` and `end`. */
export function readDocuments(text) {
  const isExport = /^\s*\{\s*"type"\s*:\s*"(tournament|player)"/.test(text);
  let parts;
  try {
    parts = (isExport ? text.split("\n").filter((line) => line.trim()) : [text]).map((part) =>
      JSON.parse(part),
    );
  } catch (error) {
    throw mistake(t("That is not sound JSON: {cause}", { cause: error.message }));
  }
  const [head] = parts;
  if (isRecord(head)) return { games: [{ record: head }] };
  if (!isExport && isReceipt(head)) return { receipt: head };
  const games = parts.filter((line) => line?.type === "game");
  if (!isExport || !games.every(({ record }) => isRecord(record))) {
    throw mistake(t("That is not a game's record. Save one from a game's Audit tab."));
  }
  if (parts.at(-1)?.type !== "end") throw mistake(t("That export breaks off. Download it again."));
  const events = parts.filter((line) => line?.type === "event").map(({ event }) => event);
  return { head, events, games, end: parts.at(-1) };
}

/** `others` were dropped with it, and a receipt looks among them for its game. */
export async function drawDocument(document, others) {
  const keys = await getAll("/v1/keys");
  if (document.receipt) return drawReceipt(document.receipt, others, keys);
  if (!document.head) return drawGame(document.games[0], keys);
  const { head, events, games, end } = document;
  const shown = h(".stack");
  let asked;
  async function choose(n) {
    asked = n;
    const drawn = await drawGame(games[n], keys);
    if (asked === n) redraw(shown, drawn);
  }
  const label = ({ names }, n) => [
    n,
    `${n + 1}. ${Object.values(names ?? {})
      .map(isolated)
      .join(t(", "))}`,
  ];
  if (games.length) await choose(0);
  return [
    h("p", h("b", h("bdi", String(head.name))), " · ", tn("{n} game", "{n} games", games.length)),
    events.length > 0 &&
      drawVerdict(
        await checkLog(head.id, events, end.checkpoint, keys),
        t("The tournament's log is sound"),
      ),
    games.length > 1 &&
      field(
        t("Game"),
        select({ onchange: ({ target }) => choose(Number(target.value)) }, games.map(label), 0),
      ),
    shown,
  ];
}

async function drawGame({ record, ...beside }, keys) {
  const checks = await checkRecord(record, keys, beside.statements);
  const verdict = drawVerdict(checks, t("Verified in your browser"));
  if (!checks.every(({ holds, foreign }) => holds || foreign)) return verdict;
  let frames;
  try {
    ({ frames } = await post("/v1/playbacks", new Blob([JSON.stringify(record)])));
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    // What fails the rules must not stand under a verdict that it is sound.
    return [
      problem.code !== "unreadable_record" && verdict,
      h("p.refusal", prose(problem.message)),
    ];
  }
  const log = new Playback({ ...beside, events: record.events, frames });
  const viewer = new Viewer(log, (await rulesets()).get(log.head.ruleset), { eyes: "all" });
  const element = withSheet(viewer, drawDocket(viewer, beside.statements ?? []));
  await viewer.start();
  return [
    verdict,
    h("p.quiet", t("It is shown to you alone, and is neither stored nor rated.")),
    element,
  ];
}

async function drawReceipt(receipt, others, keys) {
  const records = others.flatMap((other) => other?.games ?? []).map(({ record }) => record);
  const record = records.find((one) => idOf(one) === receipt.id);
  const event = record ? record.events[receipt.seq - 1] : await eventHere(receipt);
  return [
    drawVerdict([await checkReceipt(receipt, event, keys)], t("The game agrees with this receipt")),
    !record &&
      h("p", h("a", { href: `/games/${receipt.id}?at=${receipt.seq}` }, t("Open the game there"))),
  ];
}

async function eventHere({ id, seq }) {
  try {
    const query = { after: seq - 1, limit: 1 };
    return (await get(`/v1/games/${encodeURIComponent(id)}/events`, query)).items[0];
  } catch (problem) {
    if (problem.code !== "not_found") throw problem;
    throw mistake(t("You can open no such game here. Drop the receipt together with its record."));
  }
}
