// The form for a slip, and the slip that waits for the other side.

import { h, listed, separated } from "../site/dom.js";
import { t } from "../site/language.js";
import { nameAt, sideName, sidesOf } from "../site/names.js";
import { panel, prose } from "../site/parts.js";
import { phrase, signed } from "../site/words.js";
import {
  contractQuestions,
  countedName,
  factQuestions,
  pointsQuestion,
  unanswered,
} from "./questions.js";

const formOf = (view, { contract = null }) =>
  view.pad.forms.find((form) => form.contract === contract);

const button = (kind, label, onclick) =>
  h(`button${kind}`, { type: "button", "data-key": label, onclick }, label);

export function drawSlipForm(entry, view, pack) {
  const { slip, kind, unsent } = entry.shown;
  if (unsent) {
    const words = t("Sending. If the connection is lost, this phone keeps it and sends it later.");
    return panel(titleOf(view, slip), h("p", { role: "status" }, words));
  }
  const pad = { view, pack, slip, edit: entry.edit.bind(entry), note: entry.note.bind(entry) };
  const { deal, declarer, contract } = slip;
  const form = formOf(view, slip);
  const lacking = h("p.refusal", { role: "alert" }, entry.refusal && prose(entry.refusal));
  function onsubmit(event) {
    event.preventDefault();
    const words = unanswered({ ...pad, slip: entry.shown.slip }, form, kind);
    if (words) lacking.replaceChildren(words);
    else entry.save();
  }
  const restart = (name) =>
    entry.begin({ deal, declarer, contract: name, points: entry.shown.slip.points });
  const switchTo = (more) => () => entry.begin({ deal, declarer, contract, ...more });
  const noPoints = view.seats.map(() => null);
  return panel(
    titleOf(view, slip),
    h(
      "form.stack",
      { onsubmit },
      entry.overtaken &&
        h("p.refusal", t("Somebody else has just written this deal. Saving will replace theirs.")),
      kind !== "scores" && contractQuestions(pad, restart),
      kind === "facts" ? form && factQuestions(pad, form) : pointsQuestion(pad, kind),
      lacking,
      h(
        ".row",
        h("button.primary", { "data-key": "save" }, t("Save")),
        entry.draft && button("", t("Cancel"), () => entry.discard()),
        kind === "facts" &&
          button(".link", t("Enter points instead"), switchTo({ points: noPoints })),
        kind === "points" &&
          view.pad.forms.length > 0 &&
          button(".link", t("Say what happened instead"), switchTo({})),
      ),
    ),
  );
}

function titleOf(view, { deal }) {
  if (!deal) return t("The result of the whole game");
  if (deal <= view.sheet.length) return t("Correct deal {deal}", { deal });
  const { declarer } = view.pad;
  if (declarer === null) return t("Deal {number}", { number: deal });
  const values = { deal, name: nameAt(view, declarer) };
  return "kingdoms" in view.options
    ? t("Deal {deal}: {name}’s kingdom", values)
    : t("Deal {deal}: {name} chooses", values);
}

export function drawWaitingSlip(entry, { log, pack, ownSeats, directs }) {
  const view = log.head;
  const { seq, seat, slip, points, confirming } = view.slip;
  const gains = sidesOf(view.seats).map((side) =>
    h("li", sideName(view, side), " ", h("b", signed(points[side[0]]))),
  );
  const confirms = confirming.some((one) => ownSeats.includes(one));
  const others = confirming.map((one) => nameAt(view, one));
  return panel(
    slip.deal
      ? t("Deal {deal} is to be confirmed", { deal: slip.deal })
      : t("The result is to be confirmed"),
    h(
      ".stack",
      h(
        "p",
        t("{name} wrote: {facts}", {
          name: nameAt(view, seat),
          facts: separated(factsOf(view, pack, slip), "; "),
        }),
      ),
      h("ul.gains", gains),
      !confirms &&
        h("p.quiet", t("Waiting for {names}.", { names: listed(others, ` ${t("or")} `) })),
      h(
        ".row",
        confirms &&
          button(".primary", t("That is right"), () => log.post("/slips/confirm", { seq })),
        directs && button(".primary", t("Count it"), () => log.post("/slips", slip)),
        (directs || ownSeats.length > 0) && button("", t("Change it"), () => entry.begin(slip)),
      ),
    ),
  );
}

function factsOf(view, pack, slip) {
  const { contract, bids, tricks, counts, taken = {}, doubled = [], out } = slip;
  const name = (seat) => nameAt(view, seat);
  const each = (numbers) =>
    separated(
      numbers.map((n, seat) => [name(seat), ` ${n}`]),
      t(", "),
    );
  return [
    contract && (view.prompt?.contracts[contract] ?? phrase(contract)),
    bids && [t("Bids"), ": ", each(bids)],
    tricks && [t("Tricks"), ": ", each(tricks)],
    counts && [countedName(formOf(view, slip), pack), ": ", each(counts)],
    ...Object.entries(taken).map(([card, seat]) =>
      t("{name} took {card}", { name: name(seat), card: pack.mention(card) }),
    ),
    ...doubled.map(({ card, seat }) =>
      t("{name} doubled {card}", { name: name(seat), card: pack.mention(card) }),
    ),
    out && [t("Out"), ": ", separated(out.map(name), t(", "))],
  ];
}
