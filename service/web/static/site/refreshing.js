// Keeping a part of a page up to date, by the client's `watch`.

import { client } from "./api.js";

/** @returns {Promise<void>} Resolves once the page can be seen. */
export async function inSight() {
  while (document.hidden) {
    await new Promise((back) => addEventListener("visibilitychange", back, { once: true }));
  }
}

/**
 * `start` resolves after the first `refresh`, or rejects as that does. Later ones wait out any
 * outage. `again` asks for one without waiting for its time.
 * @param {() => Promise<unknown>} refresh
 * @param {Parameters<typeof client.watch>[1] & { onlyInSight?: boolean }} options
 */
export function refresher(refresh, { news, onlyInSight, ...timing }) {
  let isStarted = false;
  let again = () => {};
  /** @type {Promise<void>} */
  let asked;

  async function read() {
    if (isStarted && onlyInSight) await inSight();
    asked = new Promise((resolve) => (again = resolve));
    await refresh();
  }

  /** @param {AbortSignal} signal */
  const reasons = (signal) => [asked, ...(news?.(signal) ?? [])];
  const readings = client.watch(read, { ...timing, news: reasons });

  async function goOn() {
    while (!(await readings.next()).done);
  }

  async function start() {
    await readings.next();
    isStarted = true;
    goOn();
  }

  return { start, again: () => again() };
}
