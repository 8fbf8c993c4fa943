// The score pad: the page of a table with real cards.

import { auditPanel } from "../audit/panel.js";
import { seating } from "../play/seating.js";
import { h, redraw } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { t } from "../site/language.js";
import { nameAt } from "../site/names.js";
import { panel } from "../site/parts.js";
import { ignoreSecondTap } from "../site/second-tap.js";
import { drawSheet } from "../table/sheet.js";
import { Entry } from "./entry.js";
import { drawSheetNotes } from "./notices.js";
import { drawQueue, drawSlipForm, drawWaitingSlip } from "./slip-form.js";

export function scorePad(viewer) {
  const { log, pack } = viewer;
  const entry = new Entry(log);
  const invitation = seating(viewer);
  const audit = auditPanel(viewer);
  const drawAudit = () => docket.open && audit.draw();
  const summary = h("summary", t("Disputes, rulings and the record"));
  const docket = h("details.panel", { ontoggle: drawAudit }, summary, audit.element);
  const [top, sheet] = [h(".stack"), h(".stack")];
  // Saving changes what lies under the finger.
  const onsubmit = () => ignoreSecondTap(pad);
  const pad = h(".pad.stack", { onsubmit }, viewer.trouble, top, sheet, docket);
  let waiting = { seq: log.head.slip?.seq, replaced: false };

  function mayWrite() {
    const { seats, status } = log.head;
    const ending = log.events.findLast(({ data }) => data.type === "game_ended")?.data.reason;
    const keepsScore = viewer.isCreator && seats.every((seat) => seat.guest);
    const isRuled = ["result_was_set", "game_is_void"].includes(log.head.pad.closed);
    const isOpen = !isRuled && (status === "playing" || ending === "completed");
    return isOpen && (viewer.directs || viewer.ownSeats.length > 0 || keepsScore);
  }

  function drawTop() {
    const { status, slip, seats } = log.head;
    if (status === "waiting") {
      const seat = (_, n) => h("li.row", nameAt(log.head, n), viewer.controls.seatControl(n));
      return panel(t("Who plays"), h(".stack", h("ul.gains", seats.map(seat)), invitation));
    }
    if (slip?.seq !== waiting.seq) waiting = { seq: slip?.seq, replaced: Boolean(waiting.seq) };
    const isBegun = entry.draft || entry.shown?.held;
    const hasForm = isBegun || (!slip && mayWrite() && entry.shown);
    return [
      slip && !entry.draft && drawWaitingSlip(entry, viewer, waiting.replaced),
      hasForm && drawSlipForm(entry, viewer),
      drawQueue(entry, log.head),
    ];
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
    const below = [rows, drawSheetNotes(log.head), hint, mayWrite() && ways(log, entry, top)];
    redraw(sheet, panel(t("Score"), h(".stack", below)));
  }

  entry.addEventListener("change", draw);
  log.addEventListener("news", draw);
  log.addEventListener("news", drawScores);
  log.addEventListener("news", () => entry.send());
  drawScores();
  draw();
  entry.send();
  return pad;
}

function ways(log, entry, top) {
  const { status, tournament, may } = log.head;
  function enterTotals() {
    entry.begin({});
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
