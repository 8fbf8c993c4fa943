// The score pad: the page of a table with real cards.

import { auditPanel } from "../audit/panel.js";
import { seating } from "../play/seating.js";
import { h, redraw } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { t } from "../site/language.js";
import { nameAt } from "../site/names.js";
import { panel } from "../site/parts.js";
import { drawSheet } from "../table/sheet.js";
import { Entry } from "./entry.js";
import { drawSlipForm, drawWaitingSlip } from "./slip-form.js";

export function scorePad(viewer) {
  const { log, pack } = viewer;
  const entry = new Entry(log);
  const invitation = seating(viewer);
  const audit = auditPanel(viewer);
  const drawAudit = () => docket.open && audit.draw();
  const summary = h("summary", t("Disputes, rulings and the record"));
  const docket = h("details.panel", { ontoggle: drawAudit }, summary, audit.element);
  const [top, sheet] = [h(".stack"), h(".stack")];

  function mayWrite() {
    const { seats, status } = log.head;
    const ending = log.events.findLast(({ data }) => data.type === "game_ended")?.data.reason;
    const keepsScore = viewer.isCreator && seats.every((seat) => seat.guest);
    const isOpen = status === "playing" || ending === "completed";
    return isOpen && (viewer.directs || viewer.ownSeats.length > 0 || keepsScore);
  }

  function drawTop() {
    const { status, slip, seats } = log.head;
    if (status === "waiting") {
      const seat = (_, n) => h("li.row", nameAt(log.head, n), viewer.controls.seatControl(n));
      return panel(t("Who plays"), h(".stack", h("ul.gains", seats.map(seat)), invitation));
    }
    if (slip && !entry.draft) return drawWaitingSlip(entry, viewer);
    return mayWrite() && entry.shown && drawSlipForm(entry, log.head, pack);
  }

  function draw() {
    redraw(top, drawTop());
    drawAudit();
  }

  function drawScores() {
    const correct = (deal) => {
      if (!mayWrite()) return;
      entry.open(deal);
      top.scrollIntoView();
    };
    const hint =
      mayWrite() && log.head.sheet.length > 0 && h("p.quiet", t("Tap a deal to correct it."));
    const rows = drawSheet(log.head, pack, { goToDeal: correct });
    redraw(sheet, panel(t("Score"), h(".stack", rows, hint, mayWrite() && ways(log, entry, top))));
  }

  entry.addEventListener("change", draw);
  log.addEventListener("news", draw);
  log.addEventListener("news", drawScores);
  drawScores();
  draw();
  entry.send();
  return h(".pad.stack", viewer.trouble, top, sheet, docket);
}

function ways(log, entry, top) {
  const { scores, status, tournament, may } = log.head;
  function enterTotals() {
    entry.begin({ scores });
    top.scrollIntoView();
  }
  const abort = () => log.post("/actions", { action: { type: "abort" } });
  const callOff = () =>
    ask(t("Call the game off"), h("p", t("It ends with no result.")), t("Call it off"), abort);
  const label =
    status === "playing" ? t("End with the final totals") : t("Correct the final totals");
  return h(
    ".row",
    !log.events[0].data.fixed_deals && h("button.small", { onclick: enterTotals }, label),
    !tournament &&
      may.length > 0 &&
      h("button.small", { onclick: callOff }, t("Call the game off")),
  );
}
