// Waiting, and giving up. React Native has only the oldest parts of AbortSignal, so no more is used.

const LONGEST_BACKOFF_SECONDS = 5;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const COMEBACKS = ["online", "visibilitychange"];

/** @param {number} seconds */
const toMs = (seconds) => Math.min(1000 * seconds, LONGEST_TIMER_MS);

/** @param {AbortSignal} [signal] */
export function throwIfAborted(signal) {
  if (!signal?.aborted) return;
  throw signal.reason ?? Object.assign(new Error("It was cancelled."), { name: "AbortError" });
}

/** A signal that aborts when another does, or when the time is up. Call `end` to let go of both. */
export class Deadline {
  #controller = new AbortController();
  #outer;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {number} seconds @param {AbortSignal} [outer] */
  constructor(seconds, outer) {
    this.#outer = outer;
    this.signal = this.#controller.signal;
    this.restart(seconds);
    if (outer?.aborted) this.end();
    else outer?.addEventListener("abort", this.end);
  }

  /** @param {number} seconds */
  restart(seconds) {
    clearTimeout(this.#timer);
    if (!this.signal.aborted) this.#timer = setTimeout(this.end, toMs(seconds));
  }

  end = () => {
    clearTimeout(this.#timer);
    this.#outer?.removeEventListener("abort", this.end);
    this.#controller.abort();
  };
}

/** @param {AbortSignal} signal @returns {Promise<void>} */
export function untilAborted(signal) {
  if (signal.aborted) return Promise.resolve();
  return new Promise((resolve) => signal.addEventListener("abort", () => resolve()));
}

/**
 * @param {number} seconds
 * @param {AbortSignal} [signal]
 * @param {string[]} [endedBy] Events of a browser's window that end it early.
 */
export async function sleep(seconds, signal, endedBy = []) {
  const deadline = new Deadline(seconds, signal);
  for (const event of endedBy) globalThis.addEventListener?.(event, deadline.end);
  await untilAborted(deadline.signal);
  for (const event of endedBy) globalThis.removeEventListener?.(event, deadline.end);
  throwIfAborted(signal);
}

/**
 * In a browser it ends early when the page comes back into sight, or the device back online.
 * @param {number} seconds
 * @param {AbortSignal} [signal]
 */
export const pause = (seconds, signal) => sleep(seconds, signal, COMEBACKS);

/**
 * With jitter, so that clients do not all come back at once.
 * @param {number} failures How many tries in a row have failed before the last one.
 */
export const backoff = (failures) =>
  Math.min(0.25 * 2 ** failures, LONGEST_BACKOFF_SECONDS) * (0.5 + Math.random() / 2);

/**
 * Nothing cuts short the time that the server asked for.
 * @param {number} seconds
 * @param {{ retryAfter: number }} refusal
 * @param {AbortSignal} [signal]
 */
export const beforeRetry = (seconds, { retryAfter }, signal) =>
  retryAfter ? sleep(Math.max(seconds, retryAfter), signal) : pause(seconds, signal);
