// The solver's answer to a claim, card by card, on a table of its own.

import { h, redraw } from "../site/dom.js";
import { t } from "../site/language.js";
import { nameAt } from "../site/names.js";
import { drawTable } from "../table/table.js";

/** `result` says what the line comes to. */
export async function showLine(viewer, { seq, line }, result) {
  const holdsAll = viewer.ownSeats.length === viewer.log.head.seats.length;
  const start = await viewer.log.viewAt(seq, holdsAll ? "own" : "all");
  const stage = h(".stage");
  const caption = h("p.caption", { role: "status" });
  const [back, next] = [t("Back"), t("Next card")].map((label, forward) =>
    h(forward ? "button.primary" : "button", { onclick: () => step(forward ? 1 : -1) }, label),
  );
  let shown = 0;

  function step(by) {
    shown = Math.max(0, Math.min(line.length, shown + by));
    const last = line[shown - 1];
    const view = viewAfter(start, line, shown);
    redraw(stage, drawTable({ ...viewer.scene, view, eyes: "all", played: last?.card }));
    const said = last
      ? t("{name} would play {card}.", {
          name: nameAt(start, last.seat),
          card: viewer.pack.mention(last.card),
        })
      : t("The cards when the claim was made.");
    redraw(caption, said, shown === line.length && [" ", h("b", result)]);
    back.setAttribute("aria-disabled", shown === 0);
    next.setAttribute("aria-disabled", shown === line.length);
  }

  function onkeydown(event) {
    event.stopPropagation(); // the replay behind has keys of its own
    const by = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (by) step(by);
  }

  const title = t("This was not played");
  const dialog = h(
    "dialog.solver-line",
    { "aria-label": title, onkeydown, onclose: () => dialog.remove() },
    h("h2", title),
    h("p.quiet", t("It is best play by everyone, with all cards open.")),
    stage,
    caption,
    h(".row", back, next, h("button", { onclick: () => dialog.close() }, t("Close"))),
  );
  step(0);
  document.body.append(dialog);
  dialog.showModal();
  next.focus();
}

/** A trick's winner is whoever leads next, so the line's last trick stays on the table. */
function viewAfter(start, line, count) {
  const view = structuredClone(start);
  const { deal, seats } = view;
  Object.assign(view, { legal: [], may: [], to_act: line[count] ? [line[count].seat] : [] });
  deal.claim = null;
  line.slice(0, count).forEach((play, n) => {
    const others = (cards) => cards.filter((card) => card !== play.card);
    seats[play.seat].cards -= 1;
    seats[play.seat].shown = others(seats[play.seat].shown);
    view.hand &&= others(view.hand);
    deal.trick.push(play);
    const winner = line[n + 1]?.seat;
    if (deal.trick.length < seats.length - deal.dropped.length || winner === undefined) return;
    deal.history.push({ plays: deal.trick, winner });
    deal.tricks[winner] += 1;
    deal.trick = [];
  });
  return view;
}
