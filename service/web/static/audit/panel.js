// The audit beside a game's replay.

import { Problem } from "../site/api.js";
import { h, redrawOnChange } from "../site/dom.js";
import { t } from "../site/language.js";
import { empty, prose } from "../site/parts.js";
import { withReport } from "../replay/board.js";
import { drawDocket, fetchDocket } from "./disputes.js";
import { drawFindings } from "./findings.js";
import { drawProof } from "./proof.js";

const DOCKET_CHANGES = /^(dispute_|ruling_|deal_scored|deal_thrown_in|game_)/;

/** `draw` fetches only what the game's latest events can have changed. */
export function auditPanel(viewer) {
  const { log, playhead } = viewer;
  const [proof, docket, findings] = [part(), part(), part()];
  let auditedAt = null; // a director asks for each audit of a live game, since each is a look

  function drawUnreleased() {
    const onclick = () => {
      auditedAt = playhead.end;
      draw();
    };
    return viewer.directs
      ? h("button.small", { onclick }, t("Audit it now (the look is logged)"))
      : empty(t("The findings open when the game is released."));
  }

  function draw() {
    const { seq } = log.head;
    const isOwn = log.events[0].data.transcript && viewer.ownSeats.length > 0;
    const released = log.head.released || isOwn;
    const turningPoint = log.events.findLast(({ data }) => DOCKET_CHANGES.test(data.type)).seq;
    const horizon = viewer.hideResult ? viewer.horizon : Infinity;

    proof.show(
      [turningPoint],
      () => drawProof(viewer),
      null,
      (drawn) => drawn,
    );
    docket.show(
      [turningPoint],
      () => fetchDocket(log),
      horizon,
      (got) => drawDocket(viewer, got),
    );
    findings.show(
      [released ? seq : auditedAt],
      async () => (released || auditedAt ? log.get("/audit") : null),
      horizon,
      (audit) => [
        audit ? drawFindings(viewer, withReport(audit, log), horizon) : h("h3", t("Findings")),
        !released && drawUnreleased(),
      ],
    );
  }

  return { element: h(".stack.audit", proof.element, docket.element, findings.element), draw };
}

/** A part that fetches when its `source` changes, and is redrawn when that or its `look` does. */
function part() {
  const element = h(".stack", h("p.quiet", t("Checking…")));
  const update = redrawOnChange(element);
  let fetchedFor, fetched;

  async function show(source, fetch, look, draw) {
    const key = JSON.stringify(source);
    if (key !== fetchedFor) [fetchedFor, fetched] = [key, fetch()];
    try {
      const value = await fetched;
      if (key === fetchedFor) update([key, look], () => draw(value));
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      const onclick = () => {
        fetchedFor = undefined;
        show(source, fetch, look, draw);
      };
      const again = h("button.link", { onclick }, t("Try again"));
      update(null, () => h("p.refusal", prose(problem.message), " ", again));
    }
  }
  return { element, show };
}
