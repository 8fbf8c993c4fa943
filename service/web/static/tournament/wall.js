// For a screen in the room: the seating, the round's timer and the standings, followed live.

import { get, getAll } from "../site/api.js";
import { h, redraw, separated } from "../site/dom.js";
import { t } from "../site/language.js";
import { sidesOf } from "../site/names.js";
import { badge, dataTable, empty, panel, setTitle } from "../site/parts.js";
import { qrCode } from "../site/qr.js";
import { me } from "../site/session.js";
import { figure } from "../site/words.js";
import { readEntries } from "./entries.js";
import { follow, pageOf, pathOf } from "./news.js";
import { plainName, sideNames } from "./rounds.js";
import { points } from "./standings.js";
import { tieBreakNote } from "./tie-break.js";

const SCROLL_MS = 12_000;

export async function draw(read) {
  document.body.classList.add("on-the-wall");
  let tournament = await read();
  const text = location.origin + pageOf(tournament);
  // Only those who are signed in are drawn a code.
  const code = me() && qrCode((await get("/v1/qr-code", { text })).qr, t("This tournament's page"));
  const title = h("div");
  const timer = h("p.timer", { role: "timer" });
  const body = h(".columns");

  async function show() {
    redraw(body, await (tournament.round ? inPlay : entered)(tournament));
    setTitle(tournament.name);
    const back = h("a", { href: pageOf(tournament) }, h("bdi", tournament.name));
    redraw(title, h("h1", back), h("p", stage(tournament)));
    tick();
  }
  function tick() {
    const { round_opened_at: opened, round_minutes: minutes } = tournament;
    const gone = Math.max(0, Math.floor((Date.now() - Date.parse(opened)) / 1000));
    const left = minutes ? 60 * minutes - gone : gone;
    timer.classList.toggle("over", left <= 0 && Boolean(minutes));
    const clock = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    timer.textContent = !opened ? "" : left < 0 ? t("Time") : clock;
  }
  async function refresh() {
    tournament = await read();
    await show();
  }

  await follow(() => tournament, refresh);
  setInterval(tick, 500);
  setInterval(scrollOn, SCROLL_MS);
  return h(".wall.tournament", h("header", title, timer, code), body);
}

/** Nobody stands at the screen, so what does not fit comes round by itself. A phone has a thumb. */
function scrollOn() {
  if (matchMedia("(max-width: 52rem)").matches) return;
  const atTheEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  scrollTo({ top: atTheEnd ? 0 : scrollY + 0.7 * innerHeight, behavior: "smooth" });
}

function stage({ status, round, rounds, round_opened_at: opened }) {
  if (status === "playing") {
    const of = { round, rounds };
    return opened
      ? t("Round {round} of {rounds}", of)
      : t("Round {round} of {rounds} is complete", of);
  }
  return { waiting: t("Taking entries"), finished: t("Final standings"), aborted: t("Called off") }[
    status
  ];
}

async function entered(tournament) {
  const names = (await readEntries(tournament)).map(plainName);
  return panel(t("Players"), names.length ? h("p", separated(names)) : empty(t("Nobody yet.")));
}

async function inPlay(tournament) {
  const { round, invite, status, format } = tournament;
  const read = (part, query) => getAll(`${pathOf(tournament)}/${part}`, { invite, ...query });
  const [tables, rounds, lines] = await Promise.all([
    read("tables", { round }),
    read("rounds"),
    read("standings"),
  ]);
  const byes = rounds[round - 1].byes.flatMap((bye) => bye.players);
  const table = ({ number, seats, status: state, void: isVoid }) =>
    h(
      "li",
      h(
        ".row",
        h("h3", t("Table {number}", { number })),
        state !== "playing" && (isVoid ? badge(t("Void")) : badge(t("Done"), "good")),
      ),
      h(
        ".sides",
        sidesOf(seats).map((side) => h("span", sideNames(seats, side, plainName))),
      ),
    );
  const merit = (line) =>
    format === "duplicate" ? `${figure(line.percentage, 1)}%` : points(line.points);
  const names = (line) => separated(line.players.map(plainName), " & ");
  const columns = [
    { title: t("Rank"), numeric: true, cell: (line) => line.rank },
    { title: t("Players"), cell: (line) => [names(line), tieBreakNote(line)] },
    { title: t("Points"), numeric: true, cell: (line) => h("b", merit(line)) },
  ];
  return [
    status === "playing" &&
      panel(
        t("Seating"),
        h("ul.tables", tables.map(table)),
        byes.length > 0 &&
          h("p", t("Sitting out: {names}", { names: separated(byes.map(plainName), t(", ")) })),
      ),
    panel(t("Standings"), dataTable(t("Standings"), columns, lines)),
  ];
}
