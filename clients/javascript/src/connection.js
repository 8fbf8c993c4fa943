// Requests to one server: tried again with one key, paged, and streamed.

import * as messages from "./messages.js";
import { Refused, hasCode } from "./refused.js";
import { Deadline, backoff, beforeRetry, throwIfAborted } from "./timing.js";

/** @import { Operations } from "../types/api.js" */
/** @import { Query } from "./messages.js" */

/** @typedef {string | null | undefined} Token */
/**
 * @typedef {object} Settings
 * @property {number} [patience] For how many seconds a request that failed is tried again: 60.
 * @property {number} [timeout] The seconds that one try may take: 40, or 600 for a file.
 * @property {(refusal: Refused) => boolean} [retries] Which failures are worth another try.
 * @property {(url: string, init: RequestInit) => Promise<Response>} [fetch]
 * @property {boolean} [streams] Whether `fetch` gives a body as it arrives. It is detected.
 */
/**
 * @typedef {object} Options
 * @property {AbortSignal} [signal] Cancels the call, which then throws the signal's reason.
 * @property {string} [key] The Idempotency-Key, for a POST that a later run may send again.
 * @property {Token} [token] In place of the client's. With null, the call is a visitor's.
 * @property {number} [patience]
 * @property {number} [timeout]
 */
/** @typedef {Options & { query?: Query, body?: unknown }} Parts */
/**
 * A part that may be left out unless something in it is required.
 * @template {string} Name
 * @template Value
 * @typedef {undefined extends Value ? unknown
 *   : {} extends Value ? { [N in Name]?: Value } : { [N in Name]: Value }} Part
 */
/**
 * @template {keyof Operations} Name
 * @typedef {Options & Part<"path", Operations[Name]["path"]>
 *   & Part<"query", Operations[Name]["query"]> & Part<"body", Operations[Name]["body"]>} Input
 */
/**
 * @template {keyof Operations} Name
 * @typedef {{} extends Input<Name> ? [input?: Input<Name>] : [input: Input<Name>]} Arguments
 */
/**
 * @template {keyof Operations} Name
 * @typedef {Operations[Name]["reply"] extends { items: (infer One)[] } ? One : never} Item
 */
/**
 * @typedef {{ [Name in keyof Operations]:
 *   Operations[Name]["reply"] extends { next?: unknown, items: unknown } ? Name : never
 * }[keyof Operations] & `GET ${string}`} List
 */

// Longer than a long poll, and than two of a stream's pings: such a silence is a dead connection.
const TIMEOUT_SECONDS = 40;
const FILE_TIMEOUT_SECONDS = 600;
const PATIENCE_SECONDS = 60;

export class Connection {
  #url;
  #token;
  #settings;

  /**
   * @param {string} url The server's address. A page that it serves may give "".
   * @param {Token | (() => Token)} [token] A function is asked at each request.
   * @param {Settings} [settings]
   */
  constructor(url, token, settings = {}) {
    const isOwnServer = url === "" && "location" in globalThis;
    if (!isOwnServer && !/^https?:\/\/[^\s/?#]+[^\s?#]*$/i.test(url)) {
      throw new TypeError(`${url} is not a server's address, such as http://127.0.0.1:8000`);
    }
    this.#url = url.replace(/\/+$/, "");
    this.#token = token;
    this.#settings = settings;
    /** Whether it can read a stream. If not, it follows by asking again and again. */
    this.streams = settings.streams ?? ("body" in Response.prototype && "TextDecoder" in globalThis);
  }

  /** @returns {Token} */
  get token() {
    return typeof this.#token === "function" ? this.#token() : this.#token;
  }

  set token(token) {
    this.#token = token;
  }

  /**
   * Any operation, with its types: `call("GET /v1/games/{game_id}", { path: { game_id } })`.
   * @template {keyof Operations} Name
   * @param {Name} operation
   * @param {Arguments<Name>} input
   * @returns {Promise<Operations[Name]["reply"]>}
   */
  async call(operation, ...input) {
    return this.request(...resolved(operation, input[0]));
  }

  /**
   * Every item of a list. A page is fetched when it is reached.
   * @template {List} Name
   * @param {Name} operation
   * @param {Arguments<Name>} input
   * @returns {AsyncGenerator<Item<Name>, void>}
   */
  async *items(operation, ...input) {
    const [method, path, parts] = resolved(operation, input[0]);
    let cursor = parts.query?.cursor;
    do {
      const page = await this.request(method, path, { ...parts, query: { ...parts.query, cursor } });
      for (const item of page.items) {
        throwIfAborted(parts.signal);
        yield item;
      }
      cursor = page.next;
    } while (cursor);
  }

  /**
   * A reply that is a file, such as an export or a picture.
   * @template {keyof Operations} Name
   * @param {Name} operation
   * @param {Arguments<Name>} input
   * @returns {Promise<Blob>}
   */
  async download(operation, ...input) {
    const [method, path, parts] = resolved(operation, input[0]);
    const options = { timeout: FILE_TIMEOUT_SECONDS, ...parts };
    return this.#send(method, path, options, (reply) => reply.blob());
  }

  /**
   * As `call`, for a path that is already filled in, and without types.
   * @param {string} method
   * @param {string} path
   * @param {Parts} [parts]
   * @returns {Promise<any>}
   */
  async request(method, path, parts = {}) {
    const [verb, { token }] = [method.toUpperCase(), this];
    const send = () => this.#send(verb, path, parts, messages.readJson);
    try {
      return await send();
    } catch (error) {
      // A long poll can outlast a short-lived token, which the client's owner has replaced since.
      const mayAskAgain = verb === "GET" && parts.token === undefined;
      if (!mayAskAgain || !hasCode(error, "unauthenticated") || token === this.token) throw error;
      return send();
    }
  }

  /**
   * The `data` of a stream's events, for as long as one connection lasts.
   * @param {string} path
   * @param {Parts & { onOpen?: () => void }} [parts]
   * @returns {AsyncGenerator<any, void>}
   */
  async *stream(path, parts = {}) {
    const silence = this.#timeout(parts);
    const deadline = new Deadline(silence, parts.signal);
    const init = this.#init("GET", parts);
    try {
      const reply = await this.#open(path, parts, init, deadline.signal);
      if (reply.status === 204) return;
      if (messages.mediaType(reply) !== "text/event-stream" || !reply.body) {
        throw messages.unexpected(reply, "a stream of events");
      }
      parts.onOpen?.();
      const [reader, decoder] = [reply.body.getReader(), new TextDecoder()];
      for (let rest = "", data; ; ) {
        deadline.restart(silence);
        const { value, done } = await reader.read();
        if (done) return;
        deadline.restart(Infinity); // the time that the caller takes is no silence
        [data, rest] = messages.splitFrames(rest + decoder.decode(value, { stream: true }));
        for (const one of data) {
          throwIfAborted(parts.signal);
          yield JSON.parse(one);
        }
      }
    } catch (error) {
      throw asRefusal(error, parts.signal);
    } finally {
      deadline.end();
    }
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {Parts} parts
   * @param {(reply: Response) => Promise<any>} read
   */
  async #send(method, path, parts, read) {
    const { signal, patience = this.#settings.patience ?? PATIENCE_SECONDS } = parts;
    const { retries = (refusal) => refusal.temporary } = this.#settings;
    // Made once: every try has the same key, and the same token, since a key belongs to a player.
    const init = this.#init(method, parts);
    let giveUpAt;
    let mayHaveActed = false;
    for (let failures = 0; ; failures++) {
      throwIfAborted(signal);
      const deadline = new Deadline(this.#timeout(parts), signal);
      let refusal;
      try {
        return await read(await this.#open(path, parts, init, deadline.signal));
      } catch (error) {
        refusal = asRefusal(error, signal);
      } finally {
        deadline.end();
      }
      if (method === "DELETE" && refusal.status === 404 && mayHaveActed) return null;
      mayHaveActed ||= refusal.status === 0 || refusal.status >= 500;
      giveUpAt ??= Date.now() + 1000 * patience;
      const seconds = Math.max(backoff(failures), refusal.retryAfter);
      if (!retries(refusal) || Date.now() + 1000 * seconds > giveUpAt) throw refusal;
      await beforeRetry(seconds, refusal, signal);
    }
  }

  /** @param {string} path @param {Parts} parts @param {RequestInit} init @param {AbortSignal} signal */
  async #open(path, { query }, init, signal) {
    const { fetch = globalThis.fetch } = this.#settings;
    const reply = await fetch(this.#url + messages.withQuery(path, query), { ...init, signal });
    if (!reply.ok) throw await messages.readRefusal(reply);
    return reply;
  }

  /** @param {string} method @param {Parts} parts @returns {RequestInit} */
  #init(method, { body, token = this.token, key = undefined }) {
    /** @type {Record<string, string>} */
    const headers = {};
    if (token) headers.Authorization = `Bearer ${printable(token, "token")}`;
    key ??= method === "POST" ? messages.newKey(!token) : undefined;
    if (key) headers["Idempotency-Key"] = printable(key, "key");
    if (body === undefined) return { method, headers };
    headers["Content-Type"] = isFile(body) ? "application/octet-stream" : "application/json";
    return { method, headers, body: isFile(body) ? body : JSON.stringify(body) };
  }

  /** @param {Parts} parts */
  #timeout({ timeout, body }) {
    if (isFile(body)) return timeout ?? FILE_TIMEOUT_SECONDS;
    return timeout ?? this.#settings.timeout ?? TIMEOUT_SECONDS;
  }
}

/**
 * @param {string} operation
 * @param {any} [input]
 * @returns {[method: string, path: string, parts: Parts]}
 */
function resolved(operation, { path: values, ...parts } = {}) {
  const [method, path] = messages.methodAndPath(operation, values);
  return [method, path, parts];
}

/** @param {unknown} body @returns {body is Blob | Uint8Array<ArrayBuffer>} */
const isFile = (body) => body instanceof Uint8Array || body instanceof Blob;

/** `fetch` would fail on such a header as if the server were away. @param {string} text @param {string} name */
function printable(text, name) {
  if (typeof text === "string" && /^[ -~]+$/.test(text)) return text;
  throw new TypeError(`The ${name} must be a string of printable ASCII.`);
}

/** Throws if the caller has cancelled. @param {unknown} error @param {AbortSignal} [signal] */
function asRefusal(error, signal) {
  throwIfAborted(signal);
  return error instanceof Refused ? error : messages.unreachable(error);
}
