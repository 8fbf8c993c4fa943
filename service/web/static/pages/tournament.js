// One tournament: its entries before the start, then its standings and its rounds.

import { get, getAll } from "../site/api.js";
import { h, redraw, separated } from "../site/dom.js";
import { statusBadge } from "../site/game-list.js";
import { t, tn } from "../site/language.js";
import { playerLink } from "../site/names.js";
import { heading, panel, tabbed } from "../site/parts.js";
import { rulesets } from "../site/rulesets.js";
import { FORMAT_NAMES } from "../site/tournament-list.js";
import { me } from "../site/session.js";
import { entries } from "../tournament/entries.js";
import { follow, pageOf, pathOf, tablePage } from "../tournament/news.js";
import { myRole, rightsOver } from "../tournament/rights.js";
import { isMine, rounds } from "../tournament/rounds.js";
import { standings } from "../tournament/standings.js";

const VIEWS = ["wall", "print"];

export async function draw(id, query) {
  if (id === "new") return (await import("../tournament/settings.js")).newTournament();
  const read = () => get(pathOf({ id }), { invite: query.get("invite") });
  const view = query.get("view");
  if (view === "broadcast") return (await import("../broadcast/page.js")).draw(id, query);
  if (VIEWS.includes(view)) return (await import(`../tournament/${view}.js`)).draw(read);

  const [known, role] = await Promise.all([rulesets(), myRole()]);
  const page = h(".tournament");
  const chosen = {};
  let tournament, drawn;
  let asked = 0;

  async function refresh() {
    const turn = ++asked;
    const latest = await read();
    const { round, invite } = latest;
    // In duplicate, a table's end is in no event until the whole round is done.
    const tables = round ? await getAll(`${pathOf(latest)}/tables`, { round, invite }) : [];
    const state = JSON.stringify([latest, tables, me()?.id]);
    if (state === drawn) return;
    const context = { tournament: latest, tables, chosen, may: rightsOver(latest, role) };
    const parts = await drawTournament(context, known);
    if (turn !== asked) return;
    [tournament, drawn] = [latest, state];
    redraw(page, parts);
  }

  await follow(() => tournament, refresh);
  addEventListener("tournamentchange", () => {
    drawn = null;
    refresh();
  });
  return page;
}

async function drawTournament(context, known) {
  const { tournament, tables, may } = context;
  const { name, status, round, organizer, directors, appeals } = tournament;
  const conditions = [
    known.get(tournament.ruleset).name,
    FORMAT_NAMES[tournament.format],
    tournament.venue === "in_person" && t("real cards"),
    tournament.visibility === "private" && t("private"),
    tn("{n} player", "{n} players", tournament.entries),
    status === "playing"
      ? t("round {round} of {rounds}", { round, rounds: tournament.rounds })
      : tournament.rounds && tn("{n} round", "{n} rounds", round || tournament.rounds),
    tournament.unverified_deals && t("uploaded deals, unverified"),
  ];
  const staff = h(
    "p.quiet",
    [t("Organised by {name}.", { name: playerLink(organizer) }), " "],
    directors.length > 0 &&
      t("Directed by {names}.", { names: separated(directors.map(playerLink), t(", ")) }),
    appeals.length > 0 && [
      " ",
      t("Appeals go to {names}.", { names: separated(appeals.map(playerLink), t(", ")) }),
    ],
  );
  const own = tables.find((table) => table.status === "playing" && isMine(table));
  const toTable = own && h("a.button.primary", { href: tablePage(own) }, t("Go to your table"));
  const watch =
    tournament.broadcast &&
    h("a.button", { href: pageOf(tournament, "broadcast") }, t("Watch the broadcast"));
  return [
    heading(name, separated(conditions), statusBadge(status), toTable, watch),
    h(".stack", await (may.officiate ? forOfficials : forPlayers)(context), staff),
  ];
}

function forPlayers(context) {
  const begun = context.tournament.round > 0;
  const parts = begun
    ? { [t("Standings")]: standings, [t("Tables")]: rounds }
    : { [t("Entries")]: entries };
  return Promise.all(
    Object.entries(parts).map(async ([title, part]) => panel(title, await part(context))),
  );
}

async function forOfficials(context) {
  const [{ controls }, { players }, { drawNotice }] = await Promise.all([
    import("../tournament/controls.js"),
    import("../tournament/players.js"),
    import("../tournament/draw.js"),
  ]);
  const { tournament, chosen } = context;
  if (!tournament.round) return [controls(context), panel(t("Players"), await players(context))];
  const parts = Object.entries({
    [t("Tables")]: rounds,
    [t("Players")]: players,
    [t("Standings")]: standings,
  });
  const tabs = await Promise.all(
    parts.map(async ([label, part]) => [label, label, h(".stack", await part(context))]),
  );
  // A new round shows its tables, and the end the standings.
  const stage = `${tournament.round} ${tournament.status}`;
  if (chosen.stage !== stage) {
    Object.assign(chosen, {
      stage,
      tab: tournament.status === "playing" ? t("Tables") : t("Standings"),
    });
  }
  const choose = (tab) => Object.assign(chosen, { tab });
  const notice = await drawNotice(context);
  return [notice, controls(context), panel(null, tabbed(tabs, chosen.tab, choose))];
}
