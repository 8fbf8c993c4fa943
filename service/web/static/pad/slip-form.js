// The form for a slip, and the slip that waits for the other side.

import { h, listed, separated } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { t } from "../site/language.js";
import { nameAt, sideName, sidesOf } from "../site/names.js";
import { panel, prose } from "../site/parts.js";
import { phrase, signed } from "../site/words.js";
import { doubtInWords, holdInWords } from "./notices.js";
import { agreesToDraw } from "../tournament/draw.js";
import {
  contractQuestions,
  countedName,
  factQuestions,
  pointsQuestion,
  unanswered,
} from "./questions.js";
import { mustWait } from "./queue.js";

const formOf = (view, { contract = null }) =>
  view.pad.forms.find((form) => form.contract === contract);

const button = (kind, label, onclick) =>
  h(`button${kind}`, { type: "button", "data-key": label, onclick }, label);

export function drawSlipForm(entry, { log, pack, directs, ownSeats }) {
  const view = log.head;
  const { kind, held, key } = entry.shown;
  const { slip } = entry;
  const edit = entry.edit.bind(entry);
  const saveButton = h("button.primary", { "data-key": "save" }, saveLabel(entry));
  function note(fields) {
    entry.note(fields);
    saveButton.replaceChildren(saveLabel(entry));
    lacking.replaceChildren();
  }
  const pad = { view, pack, slip, edit, note };
  const { deal, declarer, contract } = slip;
  const form = formOf(view, slip);
  const refusal = held && holdInWords(view, slip, held);
  const lacking = h("p.refusal", { role: "alert" }, refusal && prose(refusal));
  const takesSheet = () => kind === "scores" && !entry.slip.scores && entry.isSheetBehind;
  async function onsubmit(event) {
    event.preventDefault();
    const words = !takesSheet() && unanswered({ ...pad, slip: entry.slip }, form, kind);
    // A director's correction leaves a slip that waits to be confirmed where it is.
    const urgent = directs && deal <= view.sheet.length;
    const countsAtOnce = directs || view.pad.unconfirmed.some(({ seat }) => ownSeats.includes(seat));
    if (words) lacking.replaceChildren(words);
    else if (!countsAtOnce || (await isAgreedAsShown(entry, view))) {
      entry.save({ sure: isDoubted(entry), urgent });
    }
  }
  const restart = (name) =>
    entry.restart({ deal, declarer, contract: name, points: entry.slip.points });
  const switchTo = (more) => () => entry.restart({ deal, declarer, contract, ...more });
  const noPoints = view.seats.map(() => null);
  return panel(
    titleOf(view, slip),
    h(
      "form.stack",
      { onsubmit },
      entry.overtaken &&
        h(
          "p.refusal",
          deal
            ? t("Somebody else has just written this deal. Saving will replace theirs.")
            : t("Somebody else has just written a slip. Check the totals before you save."),
        ),
      takesSheet() &&
        h("p.quiet", t("Leave these empty to take the sheet's totals, once every deal counts.")),
      kind !== "scores" && contractQuestions(pad, restart),
      kind === "facts" ? form && factQuestions(pad, form) : pointsQuestion(pad, kind),
      lacking,
      held?.reason === "contract_used" && swaps(entry, view),
      h(
        ".row",
        saveButton,
        (entry.draft || key) &&
          button("", key ? t("Discard it") : t("Cancel"), () => entry.discard()),
        kind === "facts" &&
          button(".link", t("Enter points instead"), switchTo({ points: noPoints })),
        kind === "points" &&
          view.pad.forms.length > 0 &&
          button(".link", t("Say what happened instead"), switchTo({})),
      ),
    ),
  );
}

/** The question covers the form, so a slip that comes in meanwhile has not been seen. */
async function isAgreedAsShown(entry, view) {
  const shown = () => JSON.stringify([entry.shown?.slip, entry.overtaken?.seq]);
  const before = shown();
  return (await agreesToDraw(view, entry.slip)) && shown() === before;
}

const isDoubted = (entry) => entry.shown.held?.code === "doubtful_slip";

const saveLabel = (entry) => (isDoubted(entry) ? t("Save it anyway") : t("Save"));

/** A button for each other deal that has the contract, which will get this deal's old row. */
function swaps(entry, { sheet, options }) {
  const { deal, contract } = entry.slip;
  const isRival = (row) =>
    row.number !== deal &&
    row.contract === contract &&
    (!("kingdoms" in options) || row.declarer === sheet[deal - 1]?.declarer);
  function swapWith({ number }) {
    const onclick = () => entry.note({ swap_with: number });
    return h("button", { onclick }, t("Swap with deal {number}", { number }));
  }
  const buttons = sheet.filter(isRival).map(swapWith);
  const words = t("If two deals were mixed up, swap them. The other gets what this one had.");
  return buttons.length > 0 && [h("p", words), h(".row", buttons)];
}

/** The saved slips that the server does not have yet, but for one that is open in the form. */
export function drawQueue(entry, view) {
  const { all } = entry.queue;
  const others = all.filter(({ key }) => key !== entry.shown?.key);
  if (others.length === 0) return null;
  const [first] = all;
  const waits = !first.held && mustWait(view, first);
  function sendNow() {
    entry.queue.change(first.key, { urgent: true });
    entry.send();
  }
  const status = first.held
    ? t("Nothing more is sent until the first of your slips is put right.")
    : waits
      ? t("This phone keeps it, and sends it once the slip that waits has been confirmed.")
      : t("Sending. If the connection is lost, this phone keeps it and sends it later.");
  const next = !entry.shown && entry.nextDeal;
  const warning = h("p", t("The slip that waits will not count."));
  const replaceIt = () => ask(t("Send it now"), warning, t("Send it now"), sendNow);
  const discard = () =>
    ask(t("Discard it"), h("p", titleOf(view, first.slip)), t("Discard it"), () => {
      entry.queue.remove(first.key);
      entry.send();
    });
  return panel(
    t("Saved on this phone"),
    h(
      ".stack",
      h("ul.gains", others.map(({ slip }) => h("li", titleOf(view, slip)))),
      h("p", { role: "status" }, status),
      h(
        ".row",
        next && button("", t("Enter deal {deal}", { deal: next }), () => entry.open(next)),
        waits && [button("", t("Send it now"), replaceIt), button("", t("Discard it"), discard)],
      ),
    ),
  );
}

function titleOf(view, { deal }) {
  if (!deal) return t("The result of the whole game");
  if (deal <= view.sheet.length) return t("Correct deal {deal}", { deal });
  const { declarer } = view.pad;
  if (declarer === null || deal !== view.pad.deal) return t("Deal {number}", { number: deal });
  const values = { deal, name: nameAt(view, declarer) };
  return "kingdoms" in view.options
    ? t("Deal {deal}: {name}’s kingdom", values)
    : t("Deal {deal}: {name} chooses", values);
}

/** A slip that `replaced` another on this screen may not be the one that the player has read. */
export function drawWaitingSlip(entry, { log, pack, ownSeats, directs }, replaced) {
  const view = log.head;
  const { seq, seat, slip, points, confirming, doubt } = view.slip;
  const gains = () =>
    sidesOf(view.seats).map((side) =>
      h("li", sideName(view, side), " ", h("b", signed(points[side[0]]))),
    );
  const told = () => [
    h(
      "p",
      t("{name} wrote: {facts}", {
        name: nameAt(view, seat),
        facts: separated(factsOf(view, pack, slip), "; "),
      }),
    ),
    h("ul.gains", gains()),
    doubt && h("p.refusal", doubtInWords(view, slip, doubt)),
  ];
  const agree = (label, send) =>
    button(".primary", label, () =>
      replaced ? ask(t("The slip has changed"), told(), label, send) : send(),
    );
  const confirms = confirming.some((one) => ownSeats.includes(one));
  const count = async () => (await agreesToDraw(view, slip)) && log.post("/slips", slip);
  const others = confirming.map((one) => nameAt(view, one));
  return panel(
    slip.deal
      ? t("Deal {deal} is to be confirmed", { deal: slip.deal })
      : t("The result is to be confirmed"),
    h(
      ".stack",
      told(),
      !confirms &&
        h("p.quiet", t("Waiting for {names}.", { names: listed(others, ` ${t("or")} `) })),
      h(
        ".row",
        confirms && agree(t("That is right"), () => log.post("/slips/confirm", { seq })),
        directs && agree(t("Count it"), count),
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
    slip.swap_with && t("Swapped with deal {number}", { number: slip.swap_with }),
  ];
}
