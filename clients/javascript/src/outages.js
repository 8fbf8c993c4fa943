// What a follower does when a request fails.

import { Refused } from "./refused.js";
import { backoff, beforeRetry } from "./timing.js";

/**
 * @typedef {object} Following
 * @property {AbortSignal} [signal] Ends the following, which then throws the signal's reason.
 * @property {(trouble: Refused | null) => void} [onConnection] Gets each failure that will be
 *   waited out, and null once the server answers again.
 */

/** Once a follower has reached the server, it waits out any outage, however long. */
export class Outages {
  #following;
  #hasReached;
  #failures = 0;

  /** @param {Following} following @param {boolean} [hasReached] */
  constructor(following, hasReached = false) {
    this.#following = following;
    this.#hasReached = hasReached;
  }

  /** For a request. The first has the client's patience, so that a wrong address is noticed. */
  get options() {
    return { signal: this.#following.signal, ...(this.#hasReached && { patience: 0 }) };
  }

  /** If not, the next request should not wait for news, so that its answer comes at once. */
  get isConnected() {
    return this.#hasReached && this.#failures === 0;
  }

  reached() {
    if (this.#failures > 0) this.#following.onConnection?.(null);
    this.#hasReached = true;
    this.#failures = 0;
  }

  /** Resolves when it is time to try again, or throws if that is no use. @param {unknown} error */
  async waitOut(error) {
    if (!(this.#hasReached && error instanceof Refused && error.temporary)) throw error;
    this.#following.onConnection?.(error);
    await beforeRetry(backoff(this.#failures++), error, this.#following.signal);
  }

  /**
   * What `request` gives, once it succeeds.
   * @template Reply
   * @param {() => Promise<Reply>} request
   */
  async outlast(request) {
    for (;;) {
      try {
        const reply = await request();
        this.reached();
        return reply;
      } catch (error) {
        await this.waitOut(error);
      }
    }
  }
}
