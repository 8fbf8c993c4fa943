import type { Operations, View } from "../types/api.js";
import type { Connection } from "./connection.js";
import type { Following } from "./outages.js";
export type GameOptions = {
    /**
     * The view that you have, so that only later ones come.
     */
    after?: View | (() => View);
    query?: Omit<Operations["GET /v1/games/{game_id}"]["query"], Position>;
    /**
     * Goes on after the end, for the release, disputes and rulings.
     */
    pastEnd?: boolean;
    /**
     * While it gives more than 0, no connection is held open, and
     * the game is read after so many seconds.
     */
    interval?: () => number;
    /**
     * The server has lost what you were given. The next view is
     * from the history that it has now, so drop all that you kept.
     */
    onRewind?: () => void;
};
export type Position = "after" | "after_hash" | "wait" | "at";
/** @import { Operations, View } from "../types/api.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Following } from "./outages.js" */
/**
 * @typedef {object} GameOptions
 * @property {View | (() => View)} [after] The view that you have, so that only later ones come.
 * @property {Omit<Operations["GET /v1/games/{game_id}"]["query"], Position>} [query]
 * @property {boolean} [pastEnd] Goes on after the end, for the release, disputes and rulings.
 * @property {() => number} [interval] While it gives more than 0, no connection is held open, and
 *   the game is read after so many seconds.
 * @property {() => void} [onRewind] The server has lost what you were given. The next view is
 *   from the history that it has now, so drop all that you kept.
 */
/** @typedef {"after" | "after_hash" | "wait" | "at"} Position */
export declare const LONG_POLL_SECONDS = 25;
export declare const NO_NEWS_SECONDS = 0.25;
/** @param {{ status: string }} gameOrTournament */
export declare const hasEnded: ({ status }: {
    status: string;
}) => boolean;
/**
 * @param {Connection} connection
 * @param {string} game
 * @param {GameOptions & Following} options
 * @returns {AsyncGenerator<View, void>}
 */
export declare function followGame(connection: Connection, game: string, options: GameOptions & Following): AsyncGenerator<View, void>;
