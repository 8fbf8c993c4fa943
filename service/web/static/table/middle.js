// The middle of the table: the trick, the rows of a layout, or at the end who won.

import { h } from "../site/dom.js";
import { t } from "../site/language.js";
import { plainNameAt } from "../site/names.js";
import { outcome } from "../site/result.js";

const LOW_TO_HIGH = "23456789TJQKA";
const ROWS = "SHDC";

export function drawMiddle(scene) {
  const { deal, status } = scene.view;
  if (status === "finished" || status === "aborted")
    return h(".middle", h("p.plaque", outcome(scene.view)));
  if (deal?.rows || deal?.phase === "layout") return rows(scene);
  return h(".middle", deal && trick(scene));
}

/** A complete trick lies there until the next is led. */
function trick({ view, pack, angleOf, played, arriving }) {
  const { trick: inPlay, history } = view.deal;
  const last = inPlay.length ? null : history.at(-1);
  const draw = ({ seat, card }) => {
    const won = last?.winner === seat;
    const name = plainNameAt(view, seat);
    return pack.card(card, {
      note: won ? t("won the trick for {name}", { name }) : t("played by {name}", { name }),
      "--x": Math.cos(angleOf(seat)).toFixed(3),
      "--y": Math.sin(angleOf(seat)).toFixed(3),
      ".won": won,
      ".arriving": arriving && card === played,
    });
  };
  return h(
    ".trick",
    { role: "group", "aria-label": t("The trick"), ".complete": last },
    (last?.plays ?? inPlay).map(draw),
  );
}

function rows({ view, pack, played }) {
  const row = (suit, n) => {
    const laid = view.deal.rows?.[n] ?? [];
    const cards = [...LOW_TO_HIGH].map((rank) => {
      const card = rank + suit;
      if (laid.includes(card)) return pack.card(card, { ".noted": card === played });
      return h("span.gap", { "aria-hidden": true }, rank === "J" ? pack.symbol(suit) : "·");
    });
    return h(
      ".laid",
      { role: "group", "aria-label": t("The row of {suit}", { suit: pack.suitName(suit) }) },
      cards,
    );
  };
  return h(".middle.rows", [...ROWS].map(row));
}
