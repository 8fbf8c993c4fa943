// The public API: its tokens, its problems, its pages, and retries that are safe.

import { t } from "./language.js";
import { inPlayersWords, isExplained } from "./refusals.js";
import { SIGNED_OUT, loseAccount, me, setAccount } from "./session.js";

const ATTEMPTS = 5;
const PATIENCE_MS = 40_000;
const WORTH_RETRYING = [0, 429, 502, 503, 504];

let serverAhead = null;

/** The time by the server's clock, since a device's may be wrong. */
export const serverNow = () =>
  serverAhead === null ? Date.now() : performance.now() + serverAhead;

/** A reply's date is never later than the server's time, so the latest guess is the best. */
function setClock({ headers }) {
  const ahead = Date.parse(headers.get("Date")) - performance.now();
  if (ahead > (serverAhead ?? -Infinity)) serverAhead = ahead;
}

/** `message` is for the player. `detail` is the API's own wording, if the API refused. */
export class Problem extends Error {
  constructor(status, { code, detail, reason = null }, retryAfter = 0) {
    super(detail);
    Object.assign(this, { status, retryAfter });
    this.code = code;
    this.reason = reason;
  }

  get passing() {
    return WORTH_RETRYING.includes(this.status);
  }
}

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Ends early when the page comes back into sight, or the device back online. */
export function pause(ms) {
  return new Promise((resolve) => {
    const end = () => {
      document.removeEventListener("visibilitychange", end);
      removeEventListener("online", end);
      clearTimeout(timer);
      resolve();
    };
    const timer = setTimeout(end, ms);
    document.addEventListener("visibilitychange", end);
    addEventListener("online", end);
  });
}

export function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A path with a query, which leaves out what is null, undefined or empty. */
export function url(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

export const get = (path, query, options) => request("GET", url(path, query), options);

export const remove = (path, query) => request("DELETE", url(path, query));

export const put = (path, body = {}) => request("PUT", path, { body: JSON.stringify(body) });

export const patch = (path, body) => request("PATCH", path, { body: JSON.stringify(body) });

/** Every attempt carries the same Idempotency-Key, so a lost reply never acts twice. */
export function post(path, body = {}, query = {}, { key = randomHex(), ...options } = {}) {
  const isFile = body instanceof Blob;
  return request("POST", url(path, query), {
    body: isFile ? body : JSON.stringify(body),
    headers: {
      "Content-Type": isFile ? "application/octet-stream" : "application/json",
      "Idempotency-Key": key,
    },
    patience: isFile ? 15 * PATIENCE_MS : PATIENCE_MS,
    ...options,
  });
}

/** The server's account of who is signed in, or null. */
export async function currentAccount() {
  try {
    const account = me() && (await get("/v1/me"));
    if (account && account.name !== me()?.name) setAccount({ ...me(), name: account.name });
    return account;
  } catch (problem) {
    if (problem.code !== "unauthenticated") throw problem;
    return null;
  }
}

/** Every item of a list, over all of its pages. */
export async function getAll(path, query = {}) {
  const items = [];
  let cursor = null;
  do {
    const page = await get(path, { ...query, limit: 1000, cursor });
    items.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return items;
}

async function request(method, address, { attempts = ATTEMPTS, ...options } = {}) {
  const sender = me()?.id;
  for (let attempt = 1; ; attempt++) {
    try {
      return await send(method, address, options);
    } catch (problem) {
      if (!problem.passing || attempt >= attempts || problem.retryAfter > 10) throw problem;
      await (problem.retryAfter ? sleep(1000 * problem.retryAfter) : pause(250 * 2 ** attempt));
      // What one player asked for must not be sent again as the next player's.
      if (method !== "GET" && sender && sender !== me()?.id) throw problem;
    }
  }
}

async function send(method, address, options) {
  const { body, headers, token = me()?.token, patience = PATIENCE_MS } = options;
  let response, text;
  try {
    response = await fetch(address, {
      method,
      body,
      headers: { ...headers, ...(token && { Authorization: `Bearer ${token}` }) },
      cache: "no-store",
      signal: AbortSignal.timeout(patience),
    });
    setClock(response);
    text = await response.text();
  } catch {
    throw new Problem(0, {
      code: "unreachable",
      detail: t("The server cannot be reached. Check your connection, and try again."),
    });
  }
  if (response.ok) return text ? JSON.parse(text) : null;

  const problem = problemOf(response, text);
  if (problem.code === "unauthenticated" && token && options.token === undefined) {
    // The token was revoked, as several requests may find at once. What is public needs none.
    if (token === me()?.token) loseAccount();
    if (method === "GET") return send(method, address, options);
    problem.message = SIGNED_OUT;
  }
  throw problem;
}

function problemOf({ status, headers }, text) {
  const details = headers.get("Content-Type")?.includes("problem+json")
    ? JSON.parse(text)
    : { code: "unavailable", detail: `The server answered with status ${status}.` };
  const said = { code: details.code, reason: details.reason, detail: inPlayersWords(details) };
  const problem = new Problem(status, said, Number(headers.get("Retry-After")) || 0);
  return Object.assign(problem, { detail: isExplained(details) ? null : details.detail });
}
