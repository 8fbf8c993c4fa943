// A game's disputes and rulings, and the controls of those who may add to them.

import { narrate } from "../replay/narration.js";
import { stepAt } from "../replay/stops.js";
import { url } from "../site/api.js";
import { h, listed } from "../site/dom.js";
import { download } from "../site/download.js";
import { ask } from "../site/forms.js";
import { nameAt, playerLink, sideName, sidesOf } from "../site/names.js";
import { badge, checkbox, empty } from "../site/parts.js";
import { me } from "../site/session.js";
import { ago, count, phrase, signed } from "../site/words.js";
import { askRuling } from "./ruling-form.js";
import { textField } from "./text-field.js";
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
    ...disputes.map((one) => [one.seq, () => drawDispute(viewer, one, rulings)]),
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
      dealt && viewer.rights?.first_hearing && button("Make a ruling", () => askRuling(viewer, {})),
    ),
  ];
}

const button = (label, onclick, kind = "") =>
  h(`button.small${kind}`, { "data-key": label, onclick }, label);

export function quotation(text, state, isPrivate = false) {
  if (isPrivate && state === "sealed") return h("p.quiet", "For the table only, once the deal is over.");
  return text === null ? h("p.quiet", WITHHELD[state]) : h("blockquote", { dir: "auto" }, text);
}

function drawDispute(viewer, dispute, rulings) {
  const { log, rights, ownSeats } = viewer;
  const { seq, status, event, appeal, replies } = dispute;
  const open = status === "open";
  const withdraw = () => log.post(`/disputes/${seq}/withdraw`);
  const words = (one) => quotation(one.statement, one.statement_state, dispute.private);
  const inForce = (ruling) =>
    ruling?.superseded_by ? inForce(rulings.find((one) => one.seq === ruling.superseded_by)) : ruling;
  const earlier = inForce(rulings.find((one) => one.seq === event));
  return h(
    "li",
    h(
      ".row",
      badge(`${appeal ? "Appeal" : "Dispute"} ${seq}: ${status}`, open ? "warn" : "plain"),
      dispute.private && badge("Private"),
      h("small", ago(dispute.at)),
    ),
    h(
      "p",
      playerLink(dispute),
      appeal ? ` appeals against ruling ${event}` : " disputes ",
      !appeal && eventLink(event, (at) => viewer.playhead.goTo(at), `event ${event}`),
      ".",
    ),
    words(dispute),
    replies.map((reply) => [h("p", playerLink(reply), " replies."), words(reply)]),
    h(
      ".row",
      open &&
        (appeal ? rights?.appeals : rights?.first_hearing) &&
        button("Rule on it", () => askRuling(viewer, { dispute: seq, earlier }), ".primary"),
      open && ownSeats.length > 0 && button("Reply", () => askReply(log, seq)),
      open && dispute.player === me()?.id && button("Withdraw", withdraw),
      !appeal && button("Save the case file", () => saveCase(log, seq)),
    ),
  );
}

function askReply(log, seq) {
  const statement = textField("What do you say?");
  const reply = () => log.post(`/disputes/${seq}/replies`, { statement: statement.control.value });
  return ask("Reply to the dispute", statement, "Reply", reply);
}

async function saveCase(log, seq) {
  const path = url(`${log.path}/disputes/${seq}/case`, { invite: log.invite });
  await download(path, `${log.head.id}-case-${seq}.html`);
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
      ruling.scored && [" ", remedyWords(ruling.scored, viewer.log.head)],
    ),
    ruling.own_appeal && h("p.quiet", "They heard the appeal on their own ruling."),
    quotation(ruling.reason, ruling.reason_state),
    appeal && h("p.quiet", `Superseded by ruling ${appeal}.`),
    !appeal && viewer.rights?.appeals && button("Rule again", () => askRuling(viewer, { earlier: ruling })),
    !appeal && viewer.ownSeats.length > 0 && button("Appeal", () => askDispute(viewer, seq)),
  );
}

function remedyWords({ type, deal, scores, points = scores, seat, tricks, from, to }, view) {
  switch (type) {
    case "settle_claim":
      return `The claim gets ${count(tricks, "trick")}.`;
    case "transfer_tricks":
      return [nameAt(view, from), ` gives ${count(tricks, "trick")} to `, nameAt(view, to), "."];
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

// What happened at the table, as against what was said or done about it afterwards.
const NOT_PLAY = /^(director_looked|dispute_|ruling_|time_given_back|rematch_|slip_co|game_released)/;

function askDispute({ log, playhead, scene }, ruling) {
  const upTo = log.head.venue === "online" ? playhead.view.seq : log.head.seq;
  const isPlay = ({ data }) => (log.head.pad ? data.type === "slip_written" : !NOT_PLAY.test(data.type));
  const last = log.events.slice(0, upTo).findLast(isPlay)?.seq ?? upTo;
  const [event] = stepAt(log.events, ruling ?? last);
  const hint = !ruling && !log.head.pad && "To dispute another moment, step the replay to it first.";
  const statement = textField("What went wrong?", hint);
  const isPrivate = checkbox("Only the table and its directors may read this");
  const body = [h("p", `Event ${event.seq}: `, narrate(event, scene)), statement, isPrivate];
  const open = () =>
    log.post("/disputes", {
      event: event.seq,
      statement: statement.control.value,
      private: isPrivate.control.checked,
    });
  return ask(ruling ? "Appeal" : "Open a dispute", body, ruling ? "Appeal" : "Open the dispute", open);
}
