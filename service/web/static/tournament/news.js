// Waiting for a tournament to move on, and the addresses that belong to one.

import { client, url } from "../site/api.js";
import { refresher } from "../site/refreshing.js";

// In duplicate, a table's end is in no event until the whole round is done.
const CHECK_SECONDS = 10;

export const pathOf = ({ id }) => `/v1/tournaments/${id}`;

export const pageOf = ({ id, invite }, view) => url(`/tournaments/${id}`, { view, invite });

export const tablePage = ({ game, invite }, query) => url(`/games/${game}`, { ...query, invite });

/** Calls `refresh` now, and then on news and at intervals while the page is in sight. `latest`
 * gives the tournament as it was last read. */
export function follow(latest, refresh) {
  const news = (signal) => [client.tournamentNews(latest(), { signal })];
  return refresher(refresh, { every: CHECK_SECONDS, rest: 1, news, onlyInSight: true }).start();
}

/** Tells this page's parts that something was just changed from it. */
export const changed = () => dispatchEvent(new Event("tournamentchange"));
