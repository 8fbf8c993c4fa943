// How a request is written, and what a reply means.

import { Refused } from "./refused.js";

/** @typedef {Record<string, string | number | boolean | string[] | null | undefined>} Query */

/**
 * React Native's URLSearchParams is incomplete, so this does without it.
 * @param {string} path
 * @param {Query} [query] What is null or undefined is left out.
 */
export function withQuery(path, query = {}) {
  const pairs = Object.entries(query)
    .filter(([, value]) => value != null)
    .map(([name, value]) => `${encodeURIComponent(name)}=${encodeURIComponent(String(value))}`);
  return pairs.length ? `${path}${path.includes("?") ? "&" : "?"}${pairs.join("&")}` : path;
}

/**
 * @param {string} operation Such as "GET /v1/games/{game_id}".
 * @param {Record<string, unknown>} [values]
 */
export function methodAndPath(operation, values = {}) {
  const [method, template] = operation.split(" ");
  const path = template.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    const isText = typeof value === "string" || typeof value === "number";
    // An address cannot hold these: with them it would name another operation.
    if (!isText || ["", ".", ".."].includes(String(value))) {
      throw new TypeError(`${operation} cannot take ${JSON.stringify(value)} as its ${name}.`);
    }
    return encodeURIComponent(value);
  });
  return [method, path];
}

/**
 * The key of a registration or a sign-in can get that account's token again, so it must not be
 * guessable. Where there is no `crypto`, as in React Native, such a request goes without one.
 * @param {boolean} isSecret
 */
export function newKey(isSecret) {
  const bytes = new Uint8Array(16);
  if (typeof globalThis.crypto?.getRandomValues === "function") crypto.getRandomValues(bytes);
  else if (isSecret) return undefined;
  else bytes.set(bytes.map(() => 256 * Math.random()));
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return `${Date.now().toString(36)}-${hex}`;
}

/** @param {Response} reply */
export const mediaType = ({ headers }) =>
  (headers.get("Content-Type") ?? "").split(";")[0].trim().toLowerCase();

/** @param {Response} reply */
export async function readJson(reply) {
  const text = await reply.text();
  if (reply.status === 204) return null;
  const body = parsed(text);
  if (body) return body;
  throw unexpected(reply, "JSON");
}

/** @param {Response} reply */
export async function readRefusal(reply) {
  const { status } = reply;
  const text = await reply.text();
  const problem = mediaType(reply) === "application/problem+json" && parsed(text);
  const fromProxy = {
    code: status === 429 ? "rate_limited" : status < 500 ? "invalid_request" : "unavailable",
    detail: `The server answered with status ${status}.`,
  };
  return new Refused(status, problem?.code ? problem : fromProxy, secondsAsked(reply));
}

/** @param {Response} reply @param {string} expected */
export function unexpected(reply, expected) {
  const detail =
    `The server answered with ${mediaType(reply) || "no content type"} in place of ${expected}. ` +
    "Check that this is the address of a Triomphe server.";
  return new Refused(reply.status, { code: "unavailable", detail });
}

/** @param {unknown} cause */
export function unreachable(cause) {
  const detail = "The server cannot be reached.";
  return Object.assign(new Refused(0, { code: "unavailable", detail }), { cause });
}

/**
 * The `data` of each server-sent event that `text` completes, and the text that is left.
 * @param {string} text
 * @returns {[data: string[], rest: string]}
 */
export function splitFrames(text) {
  const frames = text.split("\n\n");
  const rest = frames.pop() ?? "";
  const lines = frames.flatMap((frame) => frame.split("\n"));
  return [lines.filter((line) => line.startsWith("data:")).map((line) => line.slice(5)), rest];
}

/** @param {string} text */
function parsed(text) {
  try {
    const value = JSON.parse(text);
    return typeof value === "object" ? value : null;
  } catch {
    return null;
  }
}

/** RFC 9110 allows seconds or a date. @param {Response} reply */
function secondsAsked({ headers }) {
  const asked = headers.get("Retry-After") ?? "";
  if (/^\d+$/.test(asked)) return Number(asked);
  return Math.max(0, (Date.parse(asked) - Date.now()) / 1000) || 0;
}
