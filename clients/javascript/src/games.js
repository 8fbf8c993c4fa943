// Following one game, by long polling.

import { Outages } from "./outages.js";
import { hasCode } from "./refused.js";
import { pause } from "./timing.js";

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

export const LONG_POLL_SECONDS = 25;
// A node that is stopping answers each long poll at once.
export const NO_NEWS_SECONDS = 0.25;

/** @param {{ status: string }} gameOrTournament */
export const hasEnded = ({ status }) => status !== "waiting" && status !== "playing";

/**
 * @param {Connection} connection
 * @param {string} game
 * @param {GameOptions & Following} options
 * @returns {AsyncGenerator<View, void>}
 */
export async function* followGame(connection, game, options) {
  const { after, query, pastEnd, interval, onRewind, signal } = options;
  const outages = new Outages(options, Boolean(after));
  let last = typeof after === "function" ? after() : after;

  while (pastEnd || !last || last.moved_to || !hasEnded(last)) {
    if (last?.moved_to) [game, last] = [last.moved_to, undefined];
    const rest = outages.isConnected && last ? interval?.() : 0;
    if (rest) await pause(rest, signal);
    if (last && typeof after === "function") last = after();
    const wait = last && !rest && outages.isConnected ? LONG_POLL_SECONDS : undefined;
    const { token } = connection;
    let view;
    try {
      view = await connection.call("GET /v1/games/{game_id}", {
        path: { game_id: game },
        query: { ...query, after: last?.seq, wait, after_hash: last?.hash },
        ...outages.options,
      });
    } catch (error) {
      if (last && hasCode(error, "log_rewound")) {
        last = undefined;
        onRewind?.();
      } else await outages.waitOut(error);
      continue;
    }
    outages.reached();
    // A visitor may have signed in and sat down meanwhile, and this view would lack their hand.
    if (Boolean(token) !== Boolean(connection.token)) continue;
    if (view.hash !== last?.hash) yield (last = view);
    else if (wait) await pause(NO_NEWS_SECONDS, signal);
  }
}
