// One round at a time: its tables and, in duplicate, every table's result on each deal.

import { getAll } from "../site/api.js";
import { h, listed, redraw, separated } from "../site/dom.js";
import { t } from "../site/language.js";
import { playerLink, sidesOf } from "../site/names.js";
import { badge, dataTable, field, select } from "../site/parts.js";
import { endingWords } from "../site/result.js";
import { me } from "../site/session.js";
import { figure, signed } from "../site/words.js";
import { pathOf, tablePage } from "./news.js";
import { points } from "./standings.js";

export async function rounds(context) {
  const { tournament, chosen } = context;
  const { round: latest, invite } = tournament;
  const path = pathOf(tournament);
  const body = h(".stack");
  const all = await getAll(`${path}/rounds`, { invite });
  async function show() {
    const round = Number(which.value);
    chosen.round = { round, latest };
    const read = (part) => getAll(`${path}/${part}`, { round, invite });
    const [tables, deals] = await Promise.all([
      round === latest ? context.tables : read("tables"),
      tournament.format === "duplicate" ? read("deals") : [],
    ]);
    if (round !== Number(which.value)) return;
    const byes = all[round - 1].byes.flatMap((bye) => bye.players);
    const embargoed = tournament.format === "duplicate" && all[round - 1].status === "playing";
    const playsHere = (table) =>
      (tournament.format === "duplicate" ? tables : [table]).some(isMine);
    redraw(
      body,
      h(
        "ul.tables",
        { "aria-label": t("Tables") },
        tables.map((table) => tableItem(table, context, embargoed, !playsHere(table))),
      ),
      byes.length > 0 &&
        h("p.quiet", t("Bye: {names}", { names: separated(byes.map(playerLink), t(", ")) })),
      deals.length > 0 &&
        h(
          ".columns",
          deals.map((deal) => duplicateDeal(deal, tables)),
        ),
    );
  }
  const which = select(
    { onchange: show, "data-key": "round" },
    all.map(({ number }) => [number, t("Round {number}", { number })]),
    chosen.round?.latest === latest ? chosen.round.round : latest,
  );
  await show();
  return [all.length > 1 && h(".filters", field(t("Round"), which)), body];
}

export const isMine = ({ seats }) => seats.some(({ player }) => player && player === me()?.id);

export const plainName = ({ player, name }) =>
  h("bdi", name ?? (player ? t("Erased player") : t("House bot")));

export const sideNames = (seats, side, name = playerLink) =>
  separated(
    side.map((seat) => name(seats[seat])),
    " & ",
  );

function tableItem(table, { tournament, may }, embargoed, impartial) {
  const { number, seats, result, status } = table;
  const live = status === "playing";
  const directs = may.direct && impartial;
  const side = (own) =>
    h(
      "span",
      sideNames(seats, own),
      " ",
      result && !result.void && h("b", figure(result.scores[own[0]])),
    );
  const nameOf = (seat) => plainName(seats[seat]);
  const notes = [
    !table.void && endingWords(table.ending, nameOf),
    table.unconfirmed.length > 0 &&
      t("Entered by {names}, who played at this table.", {
        names: listed(table.unconfirmed.map(nameOf)),
      }),
  ];
  const label = linkLabel(tournament, table, isMine(table), directs);
  const open = !embargoed || directs || isMine(table);
  const direct = async () => (await import("./remedies.js")).remedies(tournament, table, directs);
  return h(
    "li",
    { ".marked": isMine(table) },
    h(
      ".row",
      h("h3", t("Table {number}", { number })),
      live ? badge(t("Still out"), "warn") : badge(table.void ? t("Void") : t("Done")),
    ),
    h(".sides", sidesOf(seats).map(side)),
    notes.map((note) => note && h("p.quiet", note)),
    h(
      ".row",
      open
        ? h("a.button.small", { href: tablePage(table) }, label)
        : h("small", t("Hidden until every table has played these deals.")),
      may.officiate &&
        impartial &&
        (live || directs || table.forfeited) &&
        h("button.small", { "data-key": table.game, onclick: direct }, t("Put right…")),
    ),
  );
}

function linkLabel({ venue, status }, table, mine, directs) {
  const live = table.status === "playing";
  if (venue === "online") return !live ? t("Replay") : mine ? t("Play") : t("Watch");
  const takesNoSlip = !live && (table.forfeited || table.ending?.reason === "forfeit");
  if (takesNoSlip || (!directs && (!mine || status === "finished"))) return t("Score sheet");
  return live ? t("Enter the scores") : t("Correct the scores");
}

function duplicateDeal({ number, top, results }, tables) {
  const sides = sidesOf(results[0]?.seats ?? []);
  const column = (side) => ({
    title: `${side.length > 1 ? t("Seats") : t("Seat")} ${side.map((seat) => seat + 1).join(" & ")}`,
    numeric: true,
    cell: (result) => [
      result.points ? signed(result.points[side[0]]) : "–",
      h("span.quiet", ` (${points(result.matchpoints[side[0]])})`),
    ],
  });
  const table = {
    title: t("Table"),
    cell: (result) =>
      h(
        "a",
        { href: tablePage(tables[result.table - 1], { deal: number }) },
        t("Table {number}", { number: result.table }),
      ),
  };
  return h(
    "section",
    h("h3", t("Deal {number}: score (matchpoints of {top})", { number, top })),
    dataTable(t("Deal {number}", { number }), [table, ...sides.map(column)], results, isMine),
  );
}
