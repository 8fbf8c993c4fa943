// What each card of the deal on the table cost, against best play with all cards open.

import { Problem } from "../site/api.js";
import { h, redrawOnChange, separated } from "../site/dom.js";
import { t, tn } from "../site/language.js";
import { nameAt, sideName, sidesOf } from "../site/names.js";
import { empty, prose } from "../site/parts.js";
import { figure } from "../site/words.js";
import { worthChart } from "./chart.js";

const SETTLING_MS = 300; // so that dragging through a long game does not ask for every deal

export function analysisPanel(viewer) {
  const { log, playhead } = viewer;
  const element = h(".stack.analysis");
  const update = redrawOnChange(element);
  const answers = new Map();
  let askedAt = null; // a director asks for each analysis of a live game, since each is a look
  let side = 0;
  let timer;

  async function fetch(key, deal) {
    answers.set(key, null);
    try {
      answers.set(key, await log.get("/analysis", { deal }));
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      answers.set(key, problem);
    }
    draw();
  }

  function then(change) {
    return () => {
      change();
      draw();
    };
  }

  function draw() {
    const { view } = playhead;
    const deal = view.deal?.number;
    const isOwn = log.events[0].data.transcript && viewer.ownSeats.length > 0;
    const asOf = log.head.released ? "released" : isOwn ? playhead.end : askedAt?.[deal];
    const key = `${deal} ${asOf}`;
    clearTimeout(timer);
    if (deal && asOf && !answers.has(key)) timer = setTimeout(() => fetch(key, deal), SETTLING_MS);
    const answer = answers.get(key);
    update([key, Boolean(answer), view.seq, viewer.horizon, side], () => {
      if (!deal) return empty(t("No cards have been dealt yet."));
      if (!asOf) return unreleased(deal);
      if (!answer) return h("p.quiet", t("Working it out…"));
      if (!(answer instanceof Problem)) return [drawn(answer), !log.ended && unreleased(deal)];
      const again = h("button.link", { onclick: then(() => answers.delete(key)) }, t("Try again"));
      return h("p.refusal", prose(answer.message), " ", again);
    });
    markTable(answer?.plays ?? [], view.seq);
  }

  function unreleased(deal) {
    if (!viewer.directs)
      return !askedAt && empty(t("The analysis opens when the game is released."));
    const onclick = then(() => (askedAt = { [deal]: playhead.end }));
    return h("button.small", { onclick }, t("Analyse it now (the look is logged)"));
  }

  function drawn({ plays: all, unit }) {
    const { view } = playhead;
    const plays = all.filter(({ seq }) => seq <= viewer.horizon);
    if (!plays.length) return empty(t("No card has been played yet."));
    const sides = sidesOf(view.seats);
    const choice = (seats, n) =>
      h(
        "button.small",
        { "aria-pressed": n === side, "data-key": `side ${n}`, onclick: then(() => (side = n)) },
        sideName(view, seats),
      );
    const costly = plays.filter(({ cost }) => cost > 0);
    const unsolved = plays.filter(({ cost }) => cost === null).length;
    return [
      h("p.quiet", t("All of this is with open cards. Nobody at the table could see them all.")),
      h("h3", unit === "tricks" ? t("Tricks to be sure of") : t("Points to be sure of")),
      h(".row", sides.map(choice)),
      worthChart(plays, ({ seat }) => sides[side].includes(seat), view.seq),
      h("h3", t("Costly cards")),
      costly.length
        ? h(
            "ul.entries",
            costly.map((play) => entry(viewer, play, unit)),
          )
        : unsolved < plays.length && empty(t("None.")),
      unsolved > 0 &&
        h(
          "p.quiet",
          tn("The cost of {n} card is not known.", "The cost of {n} cards is not known.", unsolved),
        ),
    ];
  }

  return { element, draw };
}

function entry({ playhead, pack }, { seq, seat, card, cost, best }, unit) {
  const values = { name: nameAt(playhead.view, seat), card: pack.mention(card) };
  const words =
    unit === "tricks"
      ? tn("{card} by {name} cost {n} trick.", "{card} by {name} cost {n} tricks.", cost, values)
      : tn("{card} by {name} cost {n} point.", "{card} by {name} cost {n} points.", cost, values);
  const cards = h(
    "span",
    separated(
      best.map((one) => pack.mention(one)),
      " ",
    ),
  );
  const onclick = () => playhead.goTo(playhead.stops.card.find((stop) => stop >= seq));
  return h(
    "li",
    h("p", h("button.link", { onclick, "data-key": `card ${seq}` }, words)),
    h("p.quiet", t("Best: {cards}", { cards })),
  );
}

/** The table is drawn afresh at each step, so the marks go with it. */
function markTable(plays, now) {
  for (const { seq, card, cost } of plays) {
    const shown = document.querySelector(`.viewer .trick [data-card="${card}"]`);
    if (shown && cost > 0 && seq <= now) shown.dataset.cost = figure(-cost);
  }
}
