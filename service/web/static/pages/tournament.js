// One tournament: its entries before the start, then its standings and its rounds.

import { get } from "../site/api.js";
import { h, separated } from "../site/dom.js";
import { statusBadge } from "../site/game-list.js";
import { playerLink } from "../site/names.js";
import { heading, panel } from "../site/parts.js";
import { rulesets } from "../site/rulesets.js";
import { count, phrase } from "../site/words.js";
import { entries } from "../tournament/entries.js";
import { rounds } from "../tournament/rounds.js";
import { standings } from "../tournament/standings.js";

export async function draw(id) {
  const [known, tournament] = await Promise.all([rulesets(), get(`/v1/tournaments/${id}`)]);
  const { name, status, round, organizer, directors } = tournament;
  const parts = round > 0 ? { Standings: standings, Tables: rounds } : { Entries: entries };
  const panels = Object.entries(parts).map(async ([title, part]) => panel(title, await part(tournament)));
  const conditions = [
    known.get(tournament.ruleset).name,
    phrase(tournament.format),
    count(tournament.entries, "player"),
    status === "playing" ? `round ${round} of ${tournament.rounds}` : tournament.rounds && count(round || tournament.rounds, "round"),
    tournament.unverified_deals && "uploaded deals, unverified",
  ];
  const staff = h(
    "p.quiet",
    ["Organised by ", playerLink(organizer), ". "],
    directors.length > 0 && ["Directed by ", separated(directors.map(playerLink), ", "), "."],
  );
  return [heading(name, separated(conditions), statusBadge(status)), h(".stack", await Promise.all(panels), staff)];
}
