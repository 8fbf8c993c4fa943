// One tournament: its entries before the start, then its standings and its rounds.

import { get, sleep } from "../site/api.js";
import { h, redraw, separated } from "../site/dom.js";
import { statusBadge } from "../site/game-list.js";
import { playerLink } from "../site/names.js";
import { heading, panel } from "../site/parts.js";
import { rulesets } from "../site/rulesets.js";
import { me } from "../site/session.js";
import { count, phrase } from "../site/words.js";
import { entries } from "../tournament/entries.js";
import { rounds } from "../tournament/rounds.js";
import { standings } from "../tournament/standings.js";

const CHECK_MS = 10_000;

export async function draw(id) {
  const path = `/v1/tournaments/${id}`;
  const [known, tournament] = await Promise.all([rulesets(), get(path)]);
  const page = h("div", await drawTournament(tournament, known));
  follow(path, tournament, async (latest) => redraw(page, await drawTournament(latest, known)));
  return page;
}

/** Those who wait for a round see it begin. New entries alone would wipe a half-filled form. */
async function follow(path, shown, show) {
  while (shown.status === "waiting" || shown.status === "playing") {
    await sleep(CHECK_MS);
    try {
      const latest = await get(path);
      if (latest.status !== "waiting" && latest.seq !== shown.seq) await show(latest);
      shown = latest;
    } catch (problem) {
      if (!problem.passing) throw problem;
    }
  }
}

async function ownTable({ id, status, round }) {
  if (status !== "playing" || !me()) return null;
  const { items } = await get(`/v1/tournaments/${id}/tables`, { round, player: me().id });
  const table = items.find((one) => one.status === "playing");
  return table && h("a.button.primary", { href: `/games/${table.game}` }, "Go to your table");
}

async function drawTournament(tournament, known) {
  const { name, status, round, organizer, directors } = tournament;
  const parts = round > 0 ? { Standings: standings, Tables: rounds } : { Entries: entries };
  const panels = Object.entries(parts).map(async ([title, part]) =>
    panel(title, await part(tournament)),
  );
  const conditions = [
    known.get(tournament.ruleset).name,
    phrase(tournament.format),
    count(tournament.entries, "player"),
    status === "playing"
      ? `round ${round} of ${tournament.rounds}`
      : tournament.rounds && count(round || tournament.rounds, "round"),
    tournament.unverified_deals && "uploaded deals, unverified",
  ];
  const staff = h(
    "p.quiet",
    ["Organised by ", playerLink(organizer), ". "],
    directors.length > 0 && ["Directed by ", separated(directors.map(playerLink), ", "), "."],
  );
  return [
    heading(name, separated(conditions), statusBadge(status), await ownTable(tournament)),
    h(".stack", await Promise.all(panels), staff),
  ];
}
