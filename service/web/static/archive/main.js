// A published site: draws the page whose data it holds. Nothing here makes a request.

import { drawVerdict } from "../audit/verdict.js";
import { checkLog, checkRecord } from "../proof/record.js";
import { queryOf, readAddress, writeAddress } from "../replay/address.js";
import { Playback, withSheet } from "../replay/playback.js";
import { Viewer } from "../replay/viewer.js";
import { h, redraw, separated } from "../site/dom.js";
import { language, t, tn } from "../site/language.js";
import { seatName, sidesOf } from "../site/names.js";
import { badge, dataTable, heading, panel } from "../site/parts.js";
import { whyPlaced } from "../site/result.js";
import { figure } from "../site/words.js";
import { tieBreakNote } from "../tournament/tie-break.js";
import { drawDocket } from "./docket.js";

const data = JSON.parse(document.getElementById("data").textContent);
const root = data.page === "index" ? "" : "../";
const home = () => h("a.button.small", { href: `${root}index.html` }, h("bdi", data.title));
const points = (n) => figure(n, Number.isInteger(n) ? 0 : 1);
const playerLink = (player, name) =>
  h("a", { href: `${root}players/${player}.html` }, h("bdi", name ?? t("Unnamed player")));

/** The check takes a moment, during which the rest can be used. */
function proof(checking, sound, file, goTo) {
  const element = h(".stack", h("p.quiet", t("Checking…")));
  const save = h("a", { href: `${root}records/${file}.json`, download: "" }, t("Save the record"));
  checking.then((checks) => redraw(element, drawVerdict(checks, sound, goTo), h("p", save)));
  return element;
}

async function game() {
  const { record, statements } = data;
  const ruleset = data.rulesets[language];
  const log = new Playback({ ...data, events: record.events });
  const address = readAddress(new URLSearchParams(location.search));
  const viewer = new Viewer(log, ruleset, address);
  const goTo = (seq) => viewer.playhead.goTo(seq);
  const checking = checkRecord(record, null, statements);
  const checks = proof(checking, t("Verified in your browser"), log.head.id, goTo);
  const body = withSheet(viewer, drawDocket(viewer, statements), checks);
  viewer.onChange(() => writeAddress(queryOf(viewer)));
  await viewer.start();
  return [h("header.game-head", h("h1", ruleset.name), home()), body];
}

function drawGames(label, games) {
  const side = ({ seats, scores }, numbers) => {
    const holder = (n) =>
      seats[n].player
        ? playerLink(seats[n].player, seats[n].name)
        : h("bdi", seatName({ seats }, n));
    return h(
      "p",
      separated(numbers.map(holder), " & "),
      " ",
      scores && h("b", figure(scores[numbers[0]])),
    );
  };
  const title = ({ round, table, ruleset }) =>
    round ? t("Round {round}, table {table}", { round, table }) : ruleset;
  const remarks = ({ scores, notes, disputes, rulings }) => [
    !scores && badge(t("No result")),
    notes > 0 && badge(tn("{n} note", "{n} notes", notes)),
    disputes > 0 && badge(tn("{n} dispute", "{n} disputes", disputes), "warn"),
    rulings > 0 && badge(tn("{n} ruling", "{n} rulings", rulings), "warn"),
  ];
  const link = (one) => h("a", { href: `${root}games/${one.id}.html` }, title(one));
  const columns = [
    { title: t("Replay"), cell: (one) => [link(one), h(".row", remarks(one))] },
    {
      title: t("Players"),
      cell: (one) => [
        sidesOf(one.seats).map((seats) => side(one, seats)),
        h("small.quiet", whyPlaced(one)),
      ],
    },
  ];
  return games.length > 0 && panel(label, dataTable(label, columns, games));
}

function index() {
  const { title, status, standings, names, games, log } = data;
  const players = (line) =>
    separated(
      line.players.map((id) => playerLink(id, names[id])),
      " & ",
    );
  const leads = new Map(data.ahead_on);
  const note = (line) => tieBreakNote({ ahead_on: leads.get(line.entrant) });
  const columns = [
    { title: t("Rank"), numeric: true, cell: (line) => line.rank },
    { title: t("Players"), cell: (line) => [players(line), note(line)] },
    standings.some((line) => line.percentage !== null) && {
      title: "%",
      numeric: true,
      cell: (line) => line.percentage !== null && figure(line.percentage, 1),
    },
    { title: t("Points"), numeric: true, cell: (line) => points(line.points) },
  ].filter(Boolean);
  const ofRound = (round) =>
    drawGames(
      round ? t("Round {round}", { round }) : t("Games"),
      games.filter((one) => one.round === round),
    );
  const checking = log && checkLog(log.checkpoint.id, log.events, log.checkpoint, null);
  return [
    heading(title, status === "playing" && t("It was still being played when this was published.")),
    h(
      ".stack",
      standings.length > 0 && panel(t("Standings"), dataTable(t("Standings"), columns, standings)),
      [...new Set(games.map(({ round }) => round))].map(ofRound),
      drawGames(
        t("Disputes and rulings"),
        games.filter((one) => one.disputes + one.rulings),
      ),
      log && panel(null, proof(checking, t("The tournament's log is sound"), "tournament.log")),
    ),
  ];
}

function player() {
  const { name, placing, games } = data;
  const lead =
    placing &&
    t("Rank {rank}. Points: {points}.", { rank: placing.rank, points: points(placing.points) });
  return [heading(name ?? t("Unnamed player"), lead, home()), drawGames(t("Games"), games)];
}

redraw(document.querySelector("main"), await { game, index, player }[data.page]());
