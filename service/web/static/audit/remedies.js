// The remedies that a director can choose. Each has a `label`, and may have `fields` to `read`.

import { h, redraw } from "../site/dom.js";
import { t, tn } from "../site/language.js";
import { plainNameAt, sideName, sidesOf } from "../site/names.js";
import { field, select } from "../site/parts.js";
import { dealNumber } from "../table/deal-number.js";

const number = (name, more) => h("input", { name, type: "number", required: true, ...more });

const numbers =
  (...names) =>
  (data) =>
    Object.fromEntries(names.map((name) => [name, Number(data.get(name))]));

/** `dealShown` is the number of the deal on the table, which the fields start from. */
export function remediesFor({ head, events }, dealShown) {
  const seats = head.seats.map((_, seat) => [seat, plainNameAt(head, seat)]);
  const boards = events[0].data.fixed_deals;
  const inPlay = head.status === "playing" && head.deal?.number;
  // The sheet's own numbers, which skip a deal that was thrown in.
  const named = (deal) => ({ number: dealNumber(head, deal) });
  const scored = head.sheet.map((row) => [row.number, t("Deal {number}", named(row.number))]);
  const isScored = (deal) => head.sheet.some((row) => row.number === deal);
  const all =
    inPlay && !isScored(inPlay)
      ? [...scored, [inPlay, t("Deal {number}, in play", named(inPlay))]]
      : scored;
  const dealField = (deals, onchange) => {
    const chosen = deals.find(([deal]) => deal >= dealShown) ?? deals.at(-1);
    return field(t("Deal"), select({ name: "deal", onchange }, deals, chosen[0]));
  };
  const bySide = (points) =>
    sidesOf(head.seats).map((side) =>
      field(
        sideName(head, side),
        number(`side-${head.seats[side[0]].side}`, { value: points[side[0]] }),
      ),
    );
  const readSides = (data) => head.seats.map(({ side }) => Number(data.get(`side-${side}`)));

  function adjustFields() {
    const points = h(".row");
    const showPoints = () => redraw(points, bySide(head.sheet[deal.control.selectedIndex].points));
    const deal = dealField(scored, showPoints);
    showPoints();
    return [deal, points];
  }

  const claims = acceptedClaims(events, head).filter(({ deal }) => isScored(deal));
  const claimShown = claims.find(({ deal }) => deal === dealShown)?.seq;
  const remedies = {
    "": { label: t("None") },
    settle_claim: claims.length > 0 && {
      label: t("Settle a claim at fewer tricks"),
      fields: () => [
        field(
          t("Claim"),
          select(
            { name: "claim" },
            claims.map((one) => [one.seq, one.words]),
            claimShown,
          ),
        ),
        field(t("Tricks that it gets"), number("tricks", { min: 0, max: 52 })),
      ],
      read: numbers("claim", "tricks"),
    },
    transfer_tricks: scored.length > 0 &&
      head.venue === "online" && {
        label: t("Transfer tricks"),
        fields: () => [
          h(
            ".row",
            dealField(scored),
            field(t("Tricks"), number("tricks", { min: 1, max: 52, value: 1 })),
          ),
          h(
            ".row",
            field(t("From"), select({ name: "from" }, seats)),
            field(t("To"), select({ name: "to" }, seats, 1)),
          ),
        ],
        read: numbers("deal", "from", "to", "tricks"),
      },
    adjust_score: scored.length > 0 && {
      label: t("Adjust a deal's score"),
      fields: adjustFields,
      read: (data) => ({ ...numbers("deal")(data), points: readSides(data) }),
    },
    penalty: {
      label: t("Give a penalty"),
      fields: () =>
        h(
          ".row",
          field(t("Against"), select({ name: "seat" }, seats)),
          field(t("Points"), number("points", { min: 1 })),
          all.length > 0 && dealField(all),
        ),
      read: numbers("seat", "points", ...(all.length ? ["deal"] : [])),
    },
    average_deal: boards && {
      label: t("Give an average for a board"),
      fields: () => field(t("Board"), number("deal", { min: 1, max: boards })),
      read: numbers("deal"),
    },
    set_result: head.status !== "playing" && {
      label: t("Set the final result"),
      fields: () => h(".row", bySide(head.official_result?.scores ?? head.scores)),
      read: (data) => ({ scores: readSides(data) }),
    },
    redeal: inPlay && { label: t("Throw in deal {number}, and deal it again", named(inPlay)) },
    void: { label: t("Void the game") },
  };
  return Object.fromEntries(Object.entries(remedies).filter(([, remedy]) => remedy));
}

function acceptedClaims(events, head) {
  const claims = [];
  let deal, latest;
  for (const { seq, data } of events) {
    if (data.type === "dealt") deal = data.number;
    if (data.type === "claim_made") {
      const words = t("Deal {deal}: {name}, {tricks}", {
        deal: dealNumber(head, deal),
        name: plainNameAt(head, data.seat),
        tricks: tn("{n} trick", "{n} tricks", data.tricks),
      });
      latest = { seq, deal, words };
    }
    if (data.type === "claim_settled") claims.push(latest);
  }
  return claims;
}
