// A game's disputes and rulings, and the controls of those who may add to them.

import { narrate } from "../replay/narration.js";
import { stepAt } from "../replay/stops.js";
import { url } from "../site/api.js";
import { h, listed } from "../site/dom.js";
import { download } from "../site/download.js";
import { ask } from "../site/forms.js";
import { t, tn } from "../site/language.js";
import { nameAt, playerLink, sideName, sidesOf } from "../site/names.js";
import { badge, empty } from "../site/parts.js";
import { me } from "../site/session.js";
import { ago, phrase, signed } from "../site/words.js";
import { dealNumber } from "../table/deal-number.js";
import { disputeReaders, readersChoice } from "./readers.js";
import { askRuling } from "./ruling-form.js";
import { textField } from "./text-field.js";
import { eventLink } from "./verdict.js";

const STATES = { open: t("open"), withdrawn: t("withdrawn"), ruled: t("ruled") };
const VERDICTS = { upheld: t("upheld"), dismissed: t("dismissed") };
const WITHHELD = {
  sealed: t("Sealed until the deal in play is over."),
  erased: t("Erased with its author."),
};

export async function fetchDocket(log) {
  const [disputes, rulings] = await Promise.all([log.getAll("/disputes"), log.getAll("/rulings")]);
  return { disputes, rulings };
}

export function drawDocket(viewer, { disputes, rulings }) {
  const { deal, venue, status } = viewer.log.head;
  const dealt = venue === "online" ? deal !== null : status !== "waiting";
  const entries = [
    ...disputes.map((one) => [one.seq, () => drawDispute(viewer, one, rulings)]),
    ...rulings.map((one) => [one.seq, () => drawRuling(viewer, one, disputes)]),
  ]
    .filter(([seq]) => !viewer.hideResult || seq <= viewer.horizon)
    .sort(([one], [other]) => one - other);
  const none = viewer.hideResult ? t("None up to here.") : t("None.");
  return [
    h("h3", t("Disputes and rulings")),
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
        button(t("Dispute this moment"), () => askDispute(viewer)),
      dealt &&
        viewer.rights?.first_hearing &&
        button(t("Make a ruling"), () => askRuling(viewer, {})),
    ),
  ];
}

const button = (label, onclick, kind = "") =>
  h(`button.small${kind}`, { "data-key": label, onclick }, label);

export function quotation(text, state, isPrivate = false) {
  if (isPrivate && state === "sealed")
    return h("p.quiet", t("For the table only, once the deal in play is over."));
  return text === null ? h("p.quiet", WITHHELD[state]) : h("blockquote", { dir: "auto" }, text);
}

function drawDispute(viewer, dispute, rulings) {
  const { log, rights, ownSeats } = viewer;
  const { seq, status, event, appeal, replies } = dispute;
  const open = status === "open";
  const withdraw = () => log.post(`/disputes/${seq}/withdraw`);
  const words = (one) => quotation(one.statement, one.statement_state, dispute.private);
  const inForce = (ruling) =>
    ruling?.superseded_by
      ? inForce(rulings.find((one) => one.seq === ruling.superseded_by))
      : ruling;
  const earlier = inForce(rulings.find((one) => one.seq === event));
  return h(
    "li",
    h(
      ".row",
      badge(
        `${appeal ? t("Appeal") : t("Dispute")} ${seq}: ${STATES[status]}`,
        open ? "warn" : "plain",
      ),
      dispute.private && badge(t("Private")),
      h("small", ago(dispute.at)),
    ),
    h(
      "p",
      appeal
        ? t("{name} appeals against ruling {event}.", { name: playerLink(dispute), event })
        : t("{name} disputes {event}.", {
            name: playerLink(dispute),
            event: eventLink(
              event,
              (at) => viewer.playhead.goTo(at),
              t("event {seq}", { seq: event }),
            ),
          }),
    ),
    words(dispute),
    replies.map((reply) => [
      h("p", t("{name} replies.", { name: playerLink(reply) })),
      words(reply),
    ]),
    h(
      ".row",
      open &&
        (appeal ? rights?.appeals : rights?.first_hearing) &&
        button(t("Rule on it"), () => askRuling(viewer, { dispute: seq, earlier }), ".primary"),
      open && ownSeats.length > 0 && button(t("Reply"), () => askReply(log, dispute)),
      open && dispute.player === me()?.id && button(t("Withdraw"), withdraw),
      !appeal && button(t("Save the case file"), () => saveCase(log, seq)),
    ),
  );
}

function askReply(log, { seq, private: isPrivate }) {
  const statement = textField(t("What do you say?"));
  const reply = () => log.post(`/disputes/${seq}/replies`, { statement: statement.control.value });
  return ask(t("Reply to the dispute"), [statement, disputeReaders(isPrivate)], t("Reply"), reply);
}

async function saveCase(log, seq) {
  const path = url(`${log.path}/disputes/${seq}/case`, { invite: log.invite });
  await download(path, `${log.head.id}-case-${seq}.html`);
}

function drawRuling(viewer, ruling, disputes) {
  const { seq, verdict, dispute, remedy, superseded_by: appeal } = ruling;
  const director = playerLink({ player: ruling.director, name: ruling.name });
  const askAppeal = () =>
    askDispute(viewer, seq, disputes.find((one) => one.seq === dispute)?.private);
  return h(
    "li",
    { ".superseded": appeal },
    h(
      ".row",
      badge(
        t("Ruling {seq}: {verdict}", { seq, verdict: VERDICTS[verdict] }),
        appeal ? "plain" : "good",
      ),
      h("small", ago(ruling.at)),
    ),
    h(
      "p",
      dispute
        ? t("{director} rules on dispute {dispute}.", { director, dispute })
        : t("{director} rules.", { director }),
      " ",
      remedy && remedyWords(remedy, viewer.log.head),
      ruling.scored && [" ", remedyWords(ruling.scored, viewer.log.head)],
    ),
    chainWords(ruling).map((words) => h("p", words)),
    ruling.own_appeal && h("p.quiet", t("They heard the appeal on their own ruling.")),
    quotation(ruling.reason, ruling.reason_state),
    appeal && h("p.quiet", t("Superseded by ruling {appeal}.", { appeal })),
    !appeal &&
      viewer.rights?.appeals &&
      button(t("Rule again"), () => askRuling(viewer, { earlier: ruling })),
    !appeal && viewer.ownSeats.length > 0 && button(t("Appeal"), askAppeal),
  );
}

/** What a ruling does to those further down its chain of appeals. */
export function chainWords({ also_supersedes: alsoSuperseded = [], restores = [] }) {
  return [
    ...alsoSuperseded.map((seq) => t("Ruling {seq} no longer counts either.", { seq })),
    ...restores.map((seq) => t("Ruling {seq} counts again.", { seq })),
  ];
}

export function remedyWords({ type, deal, scores, points = scores, seat, tricks, from, to }, view) {
  switch (type) {
    case "settle_claim":
      return tn("The claim gets {n} trick.", "The claim gets {n} tricks.", tricks);
    case "transfer_tricks":
      return tn("{from} gives {n} trick to {to}.", "{from} gives {n} tricks to {to}.", tricks, {
        from: nameAt(view, from),
        to: nameAt(view, to),
      });
    case "set_result":
    case "adjust_score": {
      const each = sidesOf(view.seats).map((side) =>
        t("{points} for {name}", {
          points: h("b", signed(points[side[0]])),
          name: sideName(view, side),
        }),
      );
      const values = { deal: dealNumber(view, deal), scores: listed(each) };
      return scores
        ? t("The result is now {scores}.", values)
        : t("Deal {deal} now scores {scores}.", values);
    }
    case "penalty":
      return tn(
        "{name} loses {n} point in deal {deal}.",
        "{name} loses {n} points in deal {deal}.",
        points,
        { name: nameAt(view, seat), deal: dealNumber(view, deal) },
      );
    case "average_deal":
      return t("Board {deal} gets an average at this table.", { deal });
    case "redeal":
      return t("The deal is dealt again.");
    case "void":
      return t("The game is void.");
    default:
      return `${phrase(type)}.`;
  }
}

// What happened at the table, as against what was said or done about it afterwards.
const NOT_PLAY =
  /^(director_looked|dispute_|ruling_|time_given_back|rematch_|slip_co|game_released)/;

function askDispute({ log, playhead, scene }, ruling, mustBePrivate = false) {
  const upTo = log.head.venue === "online" ? playhead.view.seq : log.head.seq;
  const isPlay = ({ data }) =>
    log.head.pad ? data.type === "slip_written" : !NOT_PLAY.test(data.type);
  const played = log.events.slice(0, upTo).filter(isPlay);
  // A claim ends its deal, and the next is dealt at once: it is the claim that is meant.
  const acted = upTo === log.head.seq && played.findLast(({ by }) => by.type !== "game");
  const last = (acted || played.at(-1))?.seq ?? upTo;
  const [event] = stepAt(log.events, ruling ?? last);
  const hint =
    !ruling && !log.head.pad && t("To dispute another moment, step the replay to it first.");
  const statement = textField(t("What went wrong?"), hint);
  const readers = readersChoice(mustBePrivate);
  const moment = h("p", t("In question:"), " ", narrate(event, scene));
  const body = [moment, statement, readers.element];
  const open = () =>
    log.post("/disputes", {
      event: event.seq,
      statement: statement.control.value,
      private: readers.isPrivate(),
    });
  return ask(
    ruling ? t("Appeal") : t("Open a dispute"),
    body,
    ruling ? t("Appeal") : t("Open the dispute"),
    open,
  );
}
