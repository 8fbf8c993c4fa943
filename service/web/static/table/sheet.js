// The score sheet: a line for each deal, and a column for each side.

import { contractName } from "../play/labels.js";
import { h } from "../site/dom.js";
import { t } from "../site/language.js";
import { sideName, sidesOf } from "../site/names.js";
import { empty } from "../site/parts.js";
import { isVoid, whyPlaced, withLeavers } from "../site/result.js";
import { figure, ordinal, signed } from "../site/words.js";
import { dealNumber } from "./deal-number.js";

/** `goToDeal(number)` is called when a line is chosen; `current` is the deal on the table. */
export function drawSheet(view, pack, { current, goToDeal }) {
  const sides = sidesOf(view.seats);
  const cells = (perSeat, write) => sides.map(([seat]) => h("td.numeric", write(perSeat[seat])));
  const total = (label, perSeat, write = figure) =>
    h("tr", h("th", { scope: "row" }, label), cells(perSeat, write));
  const reason = ({ text, points }) =>
    h(
      "tr.reason",
      h("th", { scope: "row" }, text),
      cells(points, (n) => (n ? signed(n) : "")),
    );
  const line = ({ number, contract, trump, points, lines }, place) => {
    const ruled = view.official_sheet?.[place].points ?? points;
    const written = (seat) =>
      ruled[seat] === points[seat]
        ? signed(points[seat])
        : [h("del", signed(points[seat])), " ", h("ins", signed(ruled[seat]))];
    const label = [
      h("b", dealNumber(view, number)),
      " ",
      h("span", contract && contractName(contract, view), " ", trump && pack.symbol(trump)),
    ];
    const onclick = () => goToDeal(number);
    const link = h("button.link", { "data-key": `deal-${number}`, onclick }, label);
    const row = h(
      "tr",
      { ".marked": number === current },
      h(
        "th",
        { scope: "row" },
        link,
        String(ruled) !== String(points) && h("small", " ", t("ruled")),
      ),
      cells([...points.keys()], written),
    );
    return [row, lines?.map(reason)];
  };
  const { official_result: official } = view;
  const antes = view.prompt?.antes;
  const overruled = isVoid(view) || String(view.official_scores) !== String(view.scores);
  const placed = view.ending ? withLeavers(view) : view;
  const titles = sides.map((seats) => h("th.numeric", { scope: "col" }, sideName(placed, seats)));
  // One who left is placed apart from their partner.
  function placesOfSide(seat) {
    const side = sides.find((seats) => seats.includes(seat));
    return [...new Set(side.map((one) => ordinal(official.places[one])))].join(t(" & "));
  }
  const why = whyPlaced(view);
  return [
    h(
      ".scrolls",
      { role: "region", "aria-label": t("Score sheet"), tabindex: 0, "data-key": "sheet" },
      h(
        "table.sheet",
        { "--sides": sides.length },
        h("thead", h("tr", h("th", { scope: "col" }, t("Deal")), titles)),
        h("tbody", view.sheet.map(line), antes && total(antes.text, antes.points, signed)),
        h(
          "tfoot",
          total(overruled ? t("At the table") : t("Total"), view.scores),
          overruled &&
            total(t("After rulings"), view.official_scores, isVoid(view) ? () => "–" : figure),
          view.counters && total(t("Counters"), view.counters, signed),
          official && total(t("Place"), [...official.places.keys()], placesOfSide),
        ),
      ),
    ),
    why && h("p.why", why),
    view.sheet.length === 0 && empty(t("No deal has been scored yet.")),
    view.pool !== null &&
      !view.prompt &&
      h("p.quiet", t("Totals include the antes, and the pool once it is shared.")),
  ];
}
