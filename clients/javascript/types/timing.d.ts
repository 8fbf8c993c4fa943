/** @param {AbortSignal} [signal] */
export declare function throwIfAborted(signal?: AbortSignal): void;
/** A signal that aborts when another does, or when the time is up. Call `end` to let go of both. */
export declare class Deadline {
    #private;
    signal: AbortSignal;
    /** @param {number} seconds @param {AbortSignal} [outer] */
    constructor(seconds: number, outer?: AbortSignal);
    /** @param {number} seconds */
    restart(seconds: number): void;
    end: () => void;
}
/** @param {AbortSignal} signal @returns {Promise<void>} */
export declare function untilAborted(signal: AbortSignal): Promise<void>;
/**
 * @param {number} seconds
 * @param {AbortSignal} [signal]
 * @param {string[]} [endedBy] Events of a browser's window that end it early.
 */
export declare function sleep(seconds: number, signal?: AbortSignal, endedBy?: string[]): Promise<void>;
/**
 * In a browser it ends early when the page comes back into sight, or the device back online.
 * @param {number} seconds
 * @param {AbortSignal} [signal]
 */
export declare const pause: (seconds: number, signal?: AbortSignal) => Promise<void>;
/**
 * With jitter, so that clients do not all come back at once.
 * @param {number} failures How many tries in a row have failed before the last one.
 */
export declare const backoff: (failures: number) => number;
/**
 * Nothing cuts short the time that the server asked for.
 * @param {number} seconds
 * @param {{ retryAfter: number }} refusal
 * @param {AbortSignal} [signal]
 */
export declare const beforeRetry: (seconds: number, { retryAfter }: {
    retryAfter: number;
}, signal?: AbortSignal) => Promise<void>;
