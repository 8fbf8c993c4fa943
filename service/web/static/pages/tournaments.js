// The list of tournaments.

import { empty, heading, paged, panel, prose } from "../site/parts.js";
import { rulesets } from "../site/rulesets.js";
import { tournamentList } from "../site/tournament-list.js";

export async function draw() {
  const known = await rulesets();
  const none =
    "None yet. An organiser makes one through the API, and `triomphe demo` runs two samples.";
  const list = await paged("/v1/tournaments", { limit: 30 }, (some) =>
    some.length ? tournamentList(some, known) : empty(prose(none)),
  );
  return [
    heading("Tournaments", "Round robin, Swiss and duplicate, with a replay behind every score."),
    panel(null, list),
  ];
}
