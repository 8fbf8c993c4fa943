// Reading the feed of all events, by pages and long polling.

import { LONG_POLL_SECONDS, NO_NEWS_SECONDS } from "./games.js";
import { Outages } from "./outages.js";
import { pause, throwIfAborted } from "./timing.js";

/** @import { FeedEventData, FeedItem } from "../types/api.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Following } from "./outages.js" */

/**
 * @typedef {object} FeedOptions
 * @property {string | null} [cursor] An item's, or "now". Without it, the feed's first event.
 * @property {FeedEventData["type"][]} [types] Only these kinds of event.
 * @property {boolean} [follow] Waits for more, without end. If not, it ends once it has caught up.
 * @property {number} [limit] The most items in one page: 1000.
 * @property {(cursor: string) => unknown} [onCursor] Gets each page's cursor once its items have
 *   been taken, and is awaited. That cursor is also past what you may not read or did not ask for.
 */

/**
 * @param {Connection} connection
 * @param {FeedOptions & Following} options
 * @returns {AsyncGenerator<FeedItem, void>}
 */
export async function* readFeed(connection, options) {
  const { types, follow, limit = 1000, onCursor, signal } = options;
  const outages = new Outages(options);
  let cursor = options.cursor ?? undefined;

  // The first request never waits: if its reply were lost, "now" would come to mean a later time.
  const wait = () => (follow && outages.isConnected ? LONG_POLL_SECONDS : undefined);
  const read = () =>
    connection.call("GET /v1/feed", {
      query: { cursor, types: types?.join(","), limit, wait: wait() },
      ...(follow ? outages.options : { signal }),
    });

  for (;;) {
    const page = await (follow ? outages.outlast(read) : read());
    for (const item of page.items) {
      throwIfAborted(signal);
      yield item;
    }
    const hasMoved = page.cursor !== cursor;
    cursor = page.cursor;
    if (hasMoved) await onCursor?.(cursor);
    if (page.caught_up && !follow) return;
    if (!hasMoved) await pause(NO_NEWS_SECONDS, signal);
  }
}
