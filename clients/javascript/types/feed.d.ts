import type { FeedEventData, FeedItem } from "../types/api.js";
import type { Connection } from "./connection.js";
import type { Following } from "./outages.js";
export type FeedOptions = {
    /**
     * An item's, or "now". Without it, the feed's first event.
     */
    cursor?: string | null;
    /**
     * Only these kinds of event.
     */
    types?: FeedEventData["type"][];
    /**
     * Waits for more, without end. If not, it ends once it has caught up.
     */
    follow?: boolean;
    /**
     * The most items in one page: 1000.
     */
    limit?: number;
    /**
     * Gets each page's cursor once its items have
     * been taken, and is awaited. That cursor is also past what you may not read or did not ask for.
     */
    onCursor?: (cursor: string) => unknown;
};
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
export declare function readFeed(connection: Connection, options: FeedOptions & Following): AsyncGenerator<FeedItem, void>;
