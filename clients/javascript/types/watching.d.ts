import { Outages } from "./outages.js";
import type { TournamentEvent, TournamentView } from "../types/api.js";
import type { Connection } from "./connection.js";
import type { Following } from "./outages.js";
export type WatchOptions = {
    /**
     * The most seconds between two readings.
     */
    every: number;
    /**
     * The fewest, however much news there is: 0.25.
     */
    rest?: number;
    /**
     * Called after each reading. When
     * one of these resolves it is time for the next, and then `signal` aborts.
     */
    news?: (signal: AbortSignal) => Promise<unknown>[];
};
export type Place = {
    id: string;
    seq: number;
    invite?: string | null;
};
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
export declare const POLL_SECONDS = 2;
/**
 * @template Reading
 * @param {() => Promise<Reading>} read
 * @param {WatchOptions & Following} options
 * @param {Outages} [outages]
 * @returns {AsyncGenerator<Reading, void>}
 */
export declare function watch<Reading>(read: () => Promise<Reading>, options: WatchOptions & Following, outages?: Outages): AsyncGenerator<Reading, void>;
/**
 * @param {Connection} connection
 * @param {Place} tournament
 * @param {{ signal: AbortSignal, wanted?: (event: TournamentEvent) => boolean }} options
 */
export declare function tournamentNews(connection: Connection, { id, seq, invite }: Place, { signal, wanted }: {
    signal: AbortSignal;
    wanted?: (event: TournamentEvent) => boolean;
}): Promise<void>;
/**
 * @param {Connection} connection
 * @param {string} id
 * @param {{ invite?: string } & Following} options
 * @returns {AsyncGenerator<TournamentView, void>}
 */
export declare function followTournament(connection: Connection, id: string, { invite, ...following }: {
    invite?: string;
} & Following): AsyncGenerator<TournamentView, void>;
