// Following what has no long poll: it is read again when there is news, or after a while.

import { hasEnded } from "./games.js";
import { methodAndPath } from "./messages.js";
import { Outages } from "./outages.js";
import { Refused } from "./refused.js";
import { Deadline, beforeRetry, pause, sleep, throwIfAborted, untilAborted } from "./timing.js";

/** @import { TournamentEvent, TournamentView } from "../types/api.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Following } from "./outages.js" */

/**
 * @typedef {object} WatchOptions
 * @property {number} every The most seconds between two readings.
 * @property {number} [rest] The fewest, however much news there is: 0.25.
 * @property {(signal: AbortSignal) => Promise<unknown>[]} [news] Called after each reading. When
 *   one of these resolves it is time for the next, and then `signal` aborts.
 */
/** @typedef {{ id: string, seq: number, invite?: string | null }} Place */

export const POLL_SECONDS = 2;
const RECHECK_SECONDS = 25;

/**
 * @template Reading
 * @param {() => Promise<Reading>} read
 * @param {WatchOptions & Following} options
 * @param {Outages} [outages]
 * @returns {AsyncGenerator<Reading, void>}
 */
export async function* watch(read, options, outages = new Outages(options)) {
  const { every, rest = 0.25, news, signal } = options;
  for (;;) {
    throwIfAborted(signal);
    yield await outages.outlast(read);
    const waiting = new Deadline(Infinity, signal);
    const waits = [pause(every, waiting.signal), ...(news?.(waiting.signal) ?? [])];
    const rested = sleep(Math.min(rest, every), waiting.signal);
    try {
      await Promise.all([Promise.race(waits), rested]);
    } catch (error) {
      throwIfAborted(signal);
      throw error;
    } finally {
      waiting.end();
    }
  }
}

/**
 * @param {Connection} connection
 * @param {Place} tournament
 * @param {{ signal: AbortSignal, wanted?: (event: TournamentEvent) => boolean }} options
 */
export async function tournamentNews(connection, { id, seq, invite }, { signal, wanted }) {
  const [, path] = methodAndPath("GET /v1/tournaments/{id}/stream", { id });
  let isOpen = false;
  const parts = { query: { after: seq, invite }, signal, onOpen: () => (isOpen = true) };
  try {
    for await (const event of connection.streams ? connection.stream(path, parts) : []) {
      if (!wanted || wanted(event)) return;
    }
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refused)) throw error;
    return beforeRetry(POLL_SECONDS, error, signal).catch(() => {});
  }
  // A stream also closes or fails at a restore, or when its token is revoked, and the next reading
  // finds that out. One that was never opened has nothing to tell.
  if (!isOpen) await untilAborted(signal);
}

/**
 * @param {Connection} connection
 * @param {string} id
 * @param {{ invite?: string } & Following} options
 * @returns {AsyncGenerator<TournamentView, void>}
 */
export async function* followTournament(connection, id, { invite, ...following }) {
  const outages = new Outages(following);
  const read = () =>
    connection.call("GET /v1/tournaments/{tournament_id}", {
      path: { tournament_id: id },
      query: { invite },
      ...outages.options,
    });
  let last = { seq: 0, hash: "" };
  /** @param {AbortSignal} signal */
  const news = (signal) => [tournamentNews(connection, { id, seq: last.seq, invite }, { signal })];
  const every = connection.streams ? RECHECK_SECONDS : POLL_SECONDS;

  for await (const tournament of watch(read, { every, news, ...following }, outages)) {
    if (tournament.hash !== last.hash) yield (last = tournament);
    if (hasEnded(tournament)) return;
  }
}
