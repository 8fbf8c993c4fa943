// Checks a game's record in the browser, taking the server's word for nothing but its keys.
// Each check gives `{ name, holds, detail, seq? }`.

import { t, tn } from "../site/language.js";
import { isSignedBy, sha256 } from "./crypto.js";

const EVENTS_AT_A_STRETCH = 50;

const utf8 = (text) => new TextEncoder().encode(text);
const toHex = (bytes) => Array.from(bytes, (b) => b.toString(16).padStart(2, "0")).join("");
const fromHex = (hex) =>
  Uint8Array.from(/^([0-9a-f]{2})+$/.test(hex) ? String(hex).match(/../g) : [], (b) =>
    parseInt(b, 16),
  );

export function isRecord(value) {
  const { format, events, checkpoint } = value ?? {};
  const isEvent = (event) => event?.data?.constructor === Object;
  return (
    format === 1 &&
    Array.isArray(events) &&
    events.length > 0 &&
    events.every(isEvent) &&
    !!checkpoint
  );
}

/** `keys` are the items of /v1/keys, or null where there is no server to ask. */
export async function checkRecord({ events, checkpoint }, keys, statements = []) {
  const checks = await checkLog(events[0].data.id, events, checkpoint, keys);
  checks.push(await checkCommitment(events));
  if (statements.length) checks.push(await checkStatements(events, statements));
  return checks;
}

/** A game's or a tournament's. */
export function checkLog(id, events, checkpoint, keys) {
  const last = { id, seq: events.length, hash: events.at(-1).hash };
  return Promise.all([checkChain(events), checkSignature(checkpoint ?? {}, last, keys)]);
}

/** `event` is the game's at the receipt's seq, if it has one. */
export function checkReceipt(receipt, event, keys) {
  return checkSignature(receipt, { ...event, id: receipt.id }, keys);
}

async function checkChain(events) {
  const name = t("Hash chain");
  let previous = new Uint8Array(32);
  for (const [index, { hash, ...event }] of events.entries()) {
    const seq = index + 1;
    previous = await sha256(Uint8Array.from([...previous, ...utf8(canonical(event))]));
    if (event.seq !== seq || toHex(previous) !== hash) {
      return {
        name,
        holds: false,
        seq,
        detail: t("Event {seq} was changed, moved, added or dropped.", { seq }),
      };
    }
    if (seq % EVENTS_AT_A_STRETCH === 0) await breathe();
  }
  return {
    name,
    holds: true,
    detail: tn("Its {n} event is sound.", "All {n} events link up.", events.length),
  };
}

/** Whether one of the server's keys vouches for the event `{ id, seq, hash }`. */
export async function checkSignature(checkpoint, event, keys) {
  const { id, seq, hash, public_key: key, signature } = checkpoint;
  const name = t("Signature");
  const fails = (detail) => ({ name, holds: false, detail });
  const message = utf8(`triomphe-checkpoint:${id}:${seq}:${hash}`);
  if (!(await isSignedBy(fromHex(key), message, fromHex(signature)))) {
    return fails(t("The checkpoint's signature is false."));
  }
  if (id !== event.id || seq !== event.seq || hash !== event.hash) {
    return fails(t("What was signed is not this log."));
  }
  if (keys === null) {
    const detail = t("It is signed with the key {key}. Compare that with the organiser's.", {
      key,
    });
    return { name, holds: true, detail };
  }
  if (!keys.some((known) => known.public_key === key)) {
    const detail = t("It is signed with the key {key}, which is not this server's.", { key });
    return { ...fails(detail), foreign: true };
  }
  const detail = t("Event {seq} is signed by the server's key {key}.", {
    seq,
    key: key.slice(0, 8),
  });
  return { name, holds: true, detail };
}

async function checkCommitment(events) {
  // A forfeit that is undone may promise a new secret, which the next release must show.
  let { commitment } = events[0].data;
  const kept = [];
  for (const { data } of events) {
    if (data.type === "forfeit_undone") commitment = data.commitment ?? commitment;
    if (data.type === "game_released") {
      kept.push(toHex(await sha256(fromHex(data.secret))) === commitment);
    }
  }
  const holds = kept.length > 0 && kept.every(Boolean);
  const detail = holds
    ? t("The secret shown at the end is the one promised at the start.")
    : t("The secret shown at the end is not the one promised at the start.");
  return { name: t("Commitment"), holds, detail };
}

/** A salt of another length would let the start of a text be moved into it. */
async function checkStatements(events, statements) {
  const name = t("Statements");
  for (const { seq, text, salt } of statements) {
    const data = events[seq - 1]?.data;
    const digest = toHex(await sha256(Uint8Array.from([...fromHex(salt), ...utf8(text)])));
    if (fromHex(salt).length !== 16 || digest !== (data?.statement_digest ?? data?.reason_digest)) {
      const detail = t("The words given for event {seq} are not those that were written.", { seq });
      return { name, holds: false, seq, detail };
    }
  }
  return { name, holds: true, detail: t("Their words are those that were written.") };
}

/** A sound record proves nothing about a replay that was drawn from other events. */
export function checkShown(recorded, shown) {
  const name = t("This page");
  const odd = shown.find((event, n) => canonical(event) !== canonical(recorded[n]));
  if (!odd) return { name, holds: true, detail: t("Its events are those of the record.") };
  return {
    name,
    holds: false,
    seq: odd.seq,
    detail: t("Its event {seq} is not the record's.", { seq: odd.seq }),
  };
}

/** RFC 8785, for what a log holds. */
function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const member = (key) => `${JSON.stringify(key)}:${canonical(value[key])}`;
  return `{${Object.keys(value).sort().map(member)}}`;
}

/** Lets the page answer clicks. A timer would do, but is held to one a second in a hidden tab. */
function breathe() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}
