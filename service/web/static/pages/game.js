// A game's page: its table, for playing or replaying, with the score and the audit beside it.

import { analysisPanel } from "../analysis/panel.js";
import { auditPanel } from "../audit/panel.js";
import { timeline } from "../audit/timeline.js";
import { scorePad } from "../pad/page.js";
import { rulesButton } from "../play/rules.js";
import { seating } from "../play/seating.js";
import { awayNotice } from "../play/away.js";
import { Turn } from "../play/turn.js";
import { drawAbout, share } from "../replay/about.js";
import { queryOf, readAddress, writeAddress } from "../replay/address.js";
import { Viewer } from "../replay/viewer.js";
import { post } from "../site/api.js";
import { h, leaveFor, redrawOnChange } from "../site/dom.js";
import { gameBadge } from "../site/game-list.js";
import { t } from "../site/language.js";
import { badge, setTitle, tabbed } from "../site/parts.js";
import { outcome } from "../site/result.js";
import { me } from "../site/session.js";
import { drawSheet } from "../table/sheet.js";
import { replacedNotice } from "../tournament/draw.js";

export async function draw(id, query) {
  const address = readAddress(query);
  const viewer = await Viewer.open(id, address);
  viewer.rights = me() && (await viewer.log.get("/rights"));
  viewer.directs = Boolean(viewer.rights?.director);

  const inPerson = viewer.log.head.venue === "in_person";
  const page = [
    header(viewer),
    whenReplaced(viewer.log),
    inPerson ? scorePad(viewer) : onlineTable(viewer, address),
  ];
  await viewer.start();
  return page;
}

function whenReplaced(log) {
  const element = h("div", { hidden: true });
  function draw() {
    if (!element.hidden || !log.events.some(({ data }) => data.type === "table_replaced")) return;
    element.append(replacedNotice(log.head.tournament));
    element.hidden = false;
  }
  log.addEventListener("news", draw);
  draw();
  return element;
}

function onlineTable(viewer, address) {
  const prompt = [seating(viewer), new Turn(viewer).element];
  return h(".game", viewer.element(prompt), aside(viewer, address.tab), awayNotice(viewer.log));
}

async function playAgain(log) {
  const { id } = await post(`${log.path}/rematch`);
  await leaveFor(`/games/${id}`);
}

function header(viewer) {
  const { log, ruleset } = viewer;
  const summary = h(".row.summary");
  const update = redrawOnChange(summary);
  viewer.onChange(() => {
    const { head } = log;
    const told = log.ended && viewer.horizon === head.seq;
    const disputed = openDisputes(log.events) > 0;
    const { status, rated, official_result: result, ending, rematch } = head;
    update([status, rated, result, ending, rematch, told, disputed], () => [
      gameBadge(head),
      head.rated && badge(t("Rated")),
      head.visibility === "private" && badge(t("Private")),
      head.imported && badge(t("Imported")),
      disputed && badge(t("In dispute"), "warn"),
      head.tournament && h("a", { href: `/tournaments/${head.tournament}` }, t("Tournament")),
      told && h("span.outcome", outcome(head)),
      told &&
        viewer.ownSeats.length > 0 &&
        head.status === "finished" &&
        !head.imported &&
        !head.tournament &&
        h(
          "button.small",
          { onclick: () => playAgain(log) },
          head.rematch ? t("Join the rematch") : t("Play again"),
        ),
    ]);
    const yourTurn = head.legal.length > 0;
    setTitle(yourTurn ? t("Your turn: {name}", { name: ruleset.name }) : ruleset.name);
  });
  return h(
    "header.game-head",
    h("h1", ruleset.name),
    summary,
    rulesButton(ruleset, log.head.options),
    log.head.venue === "online" && h("button.small", { onclick: () => share(viewer) }, t("Share")),
  );
}

function openDisputes(events) {
  const closed = events.map(({ data }) => data.type !== "dispute_answered" && data.dispute);
  return events.filter(({ seq, data }) => data.type === "dispute_opened" && !closed.includes(seq))
    .length;
}

/** Only the tab in sight is drawn, so the audit is fetched only for those who open it. */
function aside(viewer, chosen) {
  const parts = {
    score: [t("Score"), scorePanel(viewer)],
    timeline: [t("Timeline"), timeline(viewer)],
    audit: [t("Audit"), auditPanel(viewer)],
    analysis: [t("Analysis"), analysisPanel(viewer)],
    about: [t("About"), aboutPanel(viewer)],
  };
  let tab;
  function drawTab() {
    if (!viewer.playhead.view) return;
    parts[tab][1].draw();
    writeAddress({ ...queryOf(viewer), tab: tab === "score" ? null : tab });
  }
  viewer.onChange(drawTab);
  const tabs = Object.entries(parts).map(([key, [label, { element }]]) => [key, label, element]);
  const choose = (key) => {
    tab = key;
    drawTab();
  };
  return h("aside.panel", tabbed(tabs, chosen, choose));
}

function scorePanel(viewer) {
  const { log, playhead, pack } = viewer;
  const element = h(".stack");
  const update = redrawOnChange(element);
  const goToDeal = (number) => playhead.goTo(playhead.stops.deal[number - 1]);
  function draw() {
    const view = viewer.horizon === log.head.seq ? log.head : viewer.view;
    const current = playhead.view.deal?.number;
    const { seats, sheet, scores } = view;
    const official = [view.official_scores, view.official_result, view.ending];
    const holders = seats.map(({ player, name, bot }) => [player, name, bot]);
    update(
      [holders, sheet.length, view.official_sheet, scores, official, view.counters, current],
      () => drawSheet(view, pack, { current, goToDeal }),
    );
  }
  return { element, draw };
}

function aboutPanel(viewer) {
  const element = h("div");
  const update = redrawOnChange(element);
  const holders = () => viewer.log.head.seats.map(({ player, bot }) => player ?? bot);
  return { element, draw: () => update(holders(), () => drawAbout(viewer)) };
}
