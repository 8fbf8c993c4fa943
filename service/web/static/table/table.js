// The table, drawn from one view. It knows no rules, only where things lie.

import { h } from "../site/dom.js";
import { drawFacts } from "./facts.js";
import { drawMiddle } from "./middle.js";
import { drawSeat } from "./seat.js";

// Where the other seats are, clockwise from the bottom one, for each number of players.
const PLACES = {
  2: ["top"],
  3: ["left", "right"],
  4: ["left", "top", "right"],
  5: ["left", "top", "top", "right"],
  6: ["left", "left", "top", "right", "right"],
  7: ["left", "left", "top", "top", "right", "right"],
};

/**
 * A scene is `{ view, ruleset, pack, bottom }`, and may have `played` (the latest card), `arriving`,
 * `cardControl(card)` (attributes for a card in a hand) and `seatControl(seat)` (before the deal).
 */
export function drawTable(scene) {
  const { view, ruleset, bottom } = scene;
  const players = view.seats.length;
  const turn = ruleset.direction === "clockwise" ? 1 : -1;
  const stepsTo = (seat) => (turn * (seat - bottom) + players) % players;
  const angleOf = (seat) => Math.PI / 2 + (2 * Math.PI * stepsTo(seat)) / players;
  const placeOf = (seat) => PLACES[players][stepsTo(seat) - 1] ?? "bottom";

  const clockwise = [...view.seats.keys()].sort((one, other) => stepsTo(one) - stepsTo(other));
  const edge = (place) =>
    h(
      `.edge.${place}`,
      clockwise
        .filter((seat) => placeOf(seat) === place)
        .map((seat) => drawSeat(scene, seat, place)),
    );
  return h(
    ".table",
    { "data-seq": view.seq, "data-players": players },
    drawFacts(scene),
    h(
      ".cloth",
      ["left", "top", "right"].map(edge),
      drawMiddle({ ...scene, angleOf }),
      edge("bottom"),
    ),
  );
}
