// Waiting for a tournament to move on, and the addresses that belong to one.

import { sleep, url } from "../site/api.js";
import { me } from "../site/session.js";

const PAUSE_MS = 1000;
const TAIL = 100;

export const pathOf = ({ id }) => `/v1/tournaments/${id}`;

export const pageOf = ({ id, invite }, view) => url(`/tournaments/${id}`, { view, invite });

export const tablePage = ({ game, invite }, query) => url(`/games/${game}`, { ...query, invite });

/** Resolves on an event after `seq` whose text is `wanted`, or else when `signal` aborts.
 * The caller then reads the tournament again, so nothing is lost with a broken stream. */
export async function news(tournament, signal, wanted = /"seq"/) {
  const { seq: after, invite } = tournament;
  try {
    const response = await fetch(url(`${pathOf(tournament)}/stream`, { after, invite }), {
      headers: me() ? { Authorization: `Bearer ${me().token}` } : {},
      signal,
    });
    if (response.status !== 200) {
      if (!signal.aborted)
        await new Promise((resolve) => signal.addEventListener("abort", resolve));
      return;
    }
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let text = ""; !wanted.test(text);) {
      const { value, done } = await reader.read();
      if (done) return;
      text = text.slice(-TAIL) + value;
    }
    await reader.cancel();
  } catch {
    if (!signal.aborted) await sleep(3 * PAUSE_MS);
  }
}

/** Calls `refresh` on news, and every `everyMs`, while the page is in sight. `latest` gives the
 * tournament as it was last read. */
export async function follow(latest, refresh, everyMs) {
  for (;;) {
    await news(latest(), AbortSignal.timeout(everyMs));
    while (document.hidden) {
      await new Promise((back) => addEventListener("visibilitychange", back, { once: true }));
    }
    await refresh().catch((problem) => {
      if (!problem.passing) throw problem;
    });
    await sleep(PAUSE_MS);
  }
}

/** Tells this page's parts that something was just changed from it. */
export const changed = () => dispatchEvent(new Event("tournamentchange"));
