// One round at a time: its tables and, in duplicate, every table's result on each deal.

import { getAll } from "../site/api.js";
import { h, redraw, separated } from "../site/dom.js";
import { statusBadge } from "../site/game-list.js";
import { playerLink, sidesOf } from "../site/names.js";
import { badge, dataTable, field, select } from "../site/parts.js";
import { me } from "../site/session.js";
import { figure, signed } from "../site/words.js";
import { points } from "./standings.js";

export async function rounds({ id, round: latest }) {
  const path = `/v1/tournaments/${id}`;
  const body = h(".stack");
  const all = await getAll(`${path}/rounds`);
  async function show() {
    const round = which.value;
    const [tables, deals] = await Promise.all(
      ["tables", "deals"].map((part) => getAll(`${path}/${part}`, { round })),
    );
    if (round !== which.value) return;
    const byes = all[round - 1].byes.flatMap((bye) => bye.players);
    redraw(
      body,
      dataTable("Tables", TABLE_COLUMNS, tables, isMine),
      byes.length > 0 && h("p.quiet", "Bye: ", separated(byes.map(playerLink), ", ")),
      deals.length > 0 && h(".columns", deals.map(duplicateDeal)),
    );
  }
  const which = select(
    { onchange: show },
    all.map(({ number }) => [number, `Round ${number}`]),
    latest,
  );
  await show();
  return [h(".filters", field("Round", which)), body];
}

const isMine = ({ seats }) => seats.some(({ player }) => player && player === me()?.id);
const sideNames = (seats, side) =>
  separated(
    side.map((seat) => playerLink(seats[seat])),
    " & ",
  );

const TABLE_COLUMNS = [
  { title: "Table", numeric: true, cell: (table) => table.number },
  {
    title: "Players",
    cell: ({ seats, result }) =>
      h(
        ".sides",
        sidesOf(seats).map((side) =>
          h(
            "span",
            sideNames(seats, side),
            " ",
            result && !result.void && h("b", figure(result.scores[side[0]])),
          ),
        ),
      ),
  },
  {
    title: "Status",
    minor: true,
    cell: (table) => (table.result?.void ? badge("Void") : statusBadge(table.status)),
  },
  { title: "Game", cell: gameLink },
];

function gameLink(table) {
  const live = table.status === "playing";
  return h(
    "a",
    { href: `/games/${table.game}` },
    !live ? "Replay" : isMine(table) ? "Play" : "Watch",
  );
}

function duplicateDeal({ number, top, results }) {
  const sides = sidesOf(results[0]?.seats ?? []);
  const column = (side) => ({
    title: `${side.length > 1 ? "Seats" : "Seat"} ${side.map((seat) => seat + 1).join(" & ")}`,
    numeric: true,
    cell: (result) => [
      result.points ? signed(result.points[side[0]]) : "–",
      h("span.quiet", ` (${points(result.matchpoints[side[0]])})`),
    ],
  });
  const table = {
    title: "Table",
    cell: (result) =>
      h("a", { href: `/games/${result.game}?deal=${number}` }, `Table ${result.table}`),
  };
  return h(
    "section",
    h("h3", `Deal ${number}: score (matchpoints of ${top})`),
    dataTable(`Deal ${number}`, [table, ...sides.map(column)], results, isMine),
  );
}
