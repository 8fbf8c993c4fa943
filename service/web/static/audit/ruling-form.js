// A director's ruling, as a dialog.

import { h, redraw } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { plainNameAt, sideName, sidesOf } from "../site/names.js";
import { field, select } from "../site/parts.js";

/** `about` has the `dispute` that it closes or the ruling that it `supersedes`, or neither. */
export function askRuling({ log, playhead }, about) {
  const { head } = log;
  const remedies = remediesFor(head, playhead.view.deal?.number, log.events[0].data.fixed_deals);
  const details = h(".stack");
  const showDetails = () => redraw(details, remedies[remedy.value].fields?.());
  const choices = Object.entries(remedies).map(([type, { label }]) => [type, label]);
  const remedy = select({ onchange: showDetails }, choices);
  const remedyFields = h("fieldset.stack", field("Remedy", remedy), details);
  const onchange = () => (remedyFields.hidden = remedyFields.disabled = verdict.value !== "upheld");
  const verdict = select({ onchange }, [
    ["upheld", "Upheld"],
    ["dismissed", "Dismissed"],
  ]);
  const reason = h("textarea", { required: true, maxlength: 4000, rows: 3, dir: "auto" });

  const body = [field("Verdict", verdict), remedyFields, field("Reason", reason)];
  return ask(about.supersedes ? "Rule again, on appeal" : "Make a ruling", body, "Rule", (data) => {
    const type = verdict.value === "upheld" && remedy.value;
    return log.post("/rulings", {
      ...about,
      verdict: verdict.value,
      reason: reason.value,
      remedy: type ? { type, ...remedies[type].read?.(data) } : undefined,
    });
  });
}

function remediesFor(head, dealShown, boards) {
  const sides = sidesOf(head.seats);
  const number = (name, more) => h("input", { name, type: "number", required: true, ...more });

  function adjustFields() {
    const points = h(".row");
    function showPoints() {
      const row = head.sheet[deal.selectedIndex];
      const input = ([seat]) =>
        number(`side-${head.seats[seat].side}`, { value: row.points[seat] });
      redraw(
        points,
        sides.map((seats) => field(sideName(head, seats), input(seats))),
      );
    }
    const deals = head.sheet.map((row) => [row.number, `Deal ${row.number}`]);
    const deal = select({ name: "deal", onchange: showPoints }, deals, dealShown);
    showPoints();
    return [field("Deal", deal), points];
  }

  const adjust_score = {
    label: "Adjust a deal's score",
    fields: adjustFields,
    read: (data) => ({
      deal: Number(data.get("deal")),
      points: head.seats.map(({ side }) => Number(data.get(`side-${side}`))),
    }),
  };
  const lastDeal = head.deal?.number ?? Math.max(1, head.sheet.length);
  const seats = head.seats.map((_, seat) => [seat, plainNameAt(head, seat)]);
  const penalty = {
    label: "Give a penalty",
    fields: () =>
      h(
        ".row",
        field("Against", select({ name: "seat" }, seats)),
        field("Points", number("points", { min: 1 })),
        field("In deal", number("deal", { min: 1, max: lastDeal, value: dealShown ?? 1 })),
      ),
    read: (data) =>
      Object.fromEntries(["seat", "points", "deal"].map((k) => [k, Number(data.get(k))])),
  };
  const scoreOf = (side) =>
    field(sideName(head, side), number(`side-${head.seats[side[0]].side}`, { value: head.scores[side[0]] }));
  const set_result = {
    label: "Set the final result",
    fields: () => h(".row", sides.map(scoreOf)),
    read: (data) => ({ scores: adjust_score.read(data).points }),
  };
  const average_deal = {
    label: "Give an average for a board",
    fields: () => field("Board", number("deal", { min: 1, max: boards })),
    read: (data) => ({ deal: Number(data.get("deal")) }),
  };
  return {
    "": { label: "None" },
    ...(head.sheet.length > 0 && { adjust_score }),
    penalty,
    ...(boards && { average_deal }),
    ...(head.status !== "playing" && { set_result }),
    ...(head.status === "playing" && head.deal && { redeal: { label: "Order a redeal" } }),
    void: { label: "Void the game" },
  };
}
