// The JavaScript client as the site uses it: with this browser's account, and in a player's words.

import { Client, Refused } from "../client/index.js";
import { t } from "./language.js";
import { inPlayersWords, isExplained } from "./refusals.js";
import { SIGNED_OUT, loseAccount, me, setAccount } from "./session.js";

const PATIENCE_SECONDS = 10;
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
export class Problem extends Refused {
  constructor(status, { code, detail, reason = null }, retryAfter = 0) {
    super(status, { code, detail, reason }, retryAfter);
    this.detail = "";
  }

  get passing() {
    return WORTH_RETRYING.includes(this.status);
  }
}

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A path with a query, which leaves out what is null, undefined or empty. */
export function url(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

class SiteClient extends Client {
  /** @returns {Promise<any>} */
  async request(method, path, parts = {}) {
    const { token } = this;
    try {
      return await super.request(method, path, parts);
    } catch (refusal) {
      if (!(refusal instanceof Refused)) throw refusal;
      const problem = problemOf(refusal);
      if (problem.code === "unauthenticated" && token && parts.token === undefined) {
        // The token was revoked, as several requests may find at once. What is public needs none.
        if (token === this.token) loseAccount();
        if (method === "GET") return this.request(method, path, parts);
        problem.message = SIGNED_OUT;
      }
      throw problem;
    }
  }
}

export const client = new SiteClient("", () => me()?.token, {
  patience: PATIENCE_SECONDS,
  retries: ({ status }) => WORTH_RETRYING.includes(status),
  async fetch(address, init) {
    const response = await fetch(address, { ...init, cache: "no-store" });
    setClock(response);
    return response;
  },
});

export const get = (path, query, options) => client.request("GET", url(path, query), options);

export const remove = (path, query) => client.request("DELETE", url(path, query));

export const put = (path, body = {}) => client.request("PUT", path, { body });

export const patch = (path, body) => client.request("PATCH", path, { body });

export const post = (path, body = {}, query = {}, options = {}) =>
  client.request("POST", url(path, query), { body, ...options });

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

/** @returns {Promise<any[]>} Every item of a list, over all of its pages. */
export async function getAll(path, query = {}) {
  const items = [];
  for await (const item of client.items(`GET ${url(path, { ...query, limit: 1000 })}`)) {
    items.push(item);
  }
  return items;
}

function problemOf(refusal) {
  const { status, code, reason, retryAfter } = refusal;
  // A success that is not the API's comes from the network in between, such as a hotel's sign-in page.
  if (status < 300) {
    return new Problem(0, {
      code: "unreachable",
      detail: t("The server cannot be reached. Check your connection, and try again."),
    });
  }
  const problem = new Problem(status, { code, reason, detail: inPlayersWords(refusal) }, retryAfter);
  return Object.assign(problem, { detail: isExplained(refusal) ? null : refusal.detail });
}
