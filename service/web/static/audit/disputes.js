// A game's disputes and rulings, and the controls of those who may add to them.

import { narrate } from "../replay/narration.js";
import { stepAt } from "../replay/stops.js";
import { h, listed } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { nameAt, playerLink, sideName, sidesOf } from "../site/names.js";
import { badge, empty, field } from "../site/parts.js";
import { me } from "../site/session.js";
import { ago, count, phrase, signed } from "../site/words.js";
import { askRuling } from "./ruling-form.js";
import { eventLink } from "./verdict.js";

const WITHHELD = { sealed: "Sealed until the deal is over.", erased: "Erased with its author." };

export async function fetchDocket(log) {
  const [disputes, rulings] = await Promise.all([log.getAll("/disputes"), log.getAll("/rulings")]);
  return { disputes, rulings };
}

export function drawDocket(viewer, { disputes, rulings }) {
  const { deal, venue, status } = viewer.log.head;
  const dealt = venue === "online" ? deal !== null : status !== "waiting";
  const entries = [
    ...disputes.map((one) => [one.seq, () => drawDispute(viewer, one)]),
    ...rulings.map((one) => [one.seq, () => drawRuling(viewer, one)]),
  ]
    .filter(([seq]) => !viewer.hideResult || seq <= viewer.horizon)
    .sort(([one], [other]) => one - other);
  const none = viewer.hideResult ? "None up to here." : "None.";
  return [
    h("h3", "Disputes and rulings"),
    entries.length
      ? h(
          "ul.entries",
          entries.map(([, draw]) => draw()),
        )
      : empty(none),
    h(
      ".row",
      dealt &&
        viewer.ownSeats.length > 0 &&
        button("Dispute this moment", () => askDispute(viewer)),
      dealt && viewer.directs && button("Make a ruling", () => askRuling(viewer, {})),
    ),
  ];
}

const button = (label, onclick, kind = "") =>
  h(`button.small${kind}`, { "data-key": label, onclick }, label);

export function quotation(text, state) {
  return text === null ? h("p.quiet", WITHHELD[state]) : h("blockquote", { dir: "auto" }, text);
}

function drawDispute(viewer, dispute) {
  const { seq, status, event } = dispute;
  const open = status === "open";
  const withdraw = () => viewer.log.post(`/disputes/${seq}/withdraw`);
  return h(
    "li",
    h(
      ".row",
      badge(`Dispute ${seq}: ${status}`, open ? "warn" : "plain"),
      h("small", ago(dispute.at)),
    ),
    h(
      "p",
      playerLink(dispute),
      " disputes ",
      eventLink(event, (at) => viewer.playhead.goTo(at), `event ${event}`),
      ".",
    ),
    quotation(dispute.statement, dispute.statement_state),
    open &&
      viewer.directs &&
      button("Rule on it", () => askRuling(viewer, { dispute: seq }), ".primary"),
    open && dispute.player === me()?.id && button("Withdraw", withdraw),
  );
}

function drawRuling(viewer, ruling) {
  const { seq, verdict, dispute, remedy, superseded_by: appeal } = ruling;
  const director = playerLink({ player: ruling.director, name: ruling.name });
  return h(
    "li",
    { ".superseded": appeal },
    h(
      ".row",
      badge(`Ruling ${seq}: ${verdict}`, appeal ? "plain" : "good"),
      h("small", ago(ruling.at)),
    ),
    h(
      "p",
      director,
      dispute ? ` rules on dispute ${dispute}. ` : " rules. ",
      remedy && remedyWords(remedy, viewer.log.head),
    ),
    quotation(ruling.reason, ruling.reason_state),
    appeal && h("p.quiet", `Superseded by ruling ${appeal}.`),
    !appeal && viewer.directs && button("Rule again", () => askRuling(viewer, { supersedes: seq })),
  );
}

function remedyWords({ type, deal, scores, points = scores, seat }, view) {
  switch (type) {
    case "set_result":
    case "adjust_score": {
      const each = sidesOf(view.seats).map((side) => [
        h("b", signed(points[side[0]])),
        " for ",
        sideName(view, side),
      ]);
      return [scores ? "The result is now " : `Deal ${deal} now scores `, listed(each), "."];
    }
    case "penalty":
      return [nameAt(view, seat), ` loses ${count(points, "point")} in deal ${deal}.`];
    case "average_deal":
      return `Board ${deal} gets an average at this table.`;
    case "redeal":
      return "The deal is dealt again.";
    case "void":
      return "The game is void.";
    default:
      return `${phrase(type)}.`;
  }
}

function askDispute({ log, playhead, scene }) {
  const slip = log.events.findLast(({ data }) => data.type === "slip_written");
  const [event] = slip ? [slip] : stepAt(log.events, playhead.view.seq);
  const statement = h("textarea", { required: true, maxlength: 4000, rows: 4, dir: "auto" });
  const body = [
    h("p", `Event ${event.seq}: `, narrate(event, scene)),
    field("What went wrong?", statement, !slip && "To dispute another moment, step the replay to it first."),
  ];
  const open = () => log.post("/disputes", { event: event.seq, statement: statement.value });
  return ask("Open a dispute", body, "Open the dispute", open);
}
