// The picture on a card, 100 wide and 140 high.

import { svg } from "../site/dom.js";
import { COURTS, SUITS } from "./shapes.js";

const [LEFT, MIDDLE, RIGHT] = [41, 50, 59];
const pairs = (...heights) =>
  heights.flatMap((y) => [
    [LEFT, y],
    [RIGHT, y],
  ]);
const singles = (...heights) => heights.map((y) => [MIDDLE, y]);
const PIPS = {
  2: singles(44, 96),
  3: singles(38, 70, 102),
  4: pairs(44, 96),
  5: [...pairs(42, 98), ...singles(70)],
  6: pairs(42, 70, 98),
  7: [...pairs(40, 76, 102), ...singles(58)],
  8: [...pairs(36, 70, 104), ...singles(53, 87)],
  9: [...pairs(32, 53, 87, 108), ...singles(70)],
  T: [...pairs(28, 59, 81, 112), ...singles(43.5, 96.5)],
};

/** `index` is what stands in the corners. */
export function drawFace({ rank, index, rankName, suitName }) {
  const suit = SUITS[suitName];
  const corner = () => [
    svg("text", { x: 17, y: 29, ...(index.length > 1 && NARROW) }, index),
    shape(suit, 17, 49, 22),
  ];
  return svg(
    "svg.face",
    { viewBox: "0 0 100 140", "aria-hidden": true },
    corner(),
    svg("g", { transform: "rotate(180 50 70)" }, corner()),
    middle(rank, COURTS[rankName], suit),
  );
}

const NARROW = { textLength: 27, lengthAdjust: "spacingAndGlyphs" };

function middle(rank, court, suit) {
  if (court) {
    return [
      svg("rect.frame", { x: 35, y: 22, width: 30, height: 96, rx: 15 }),
      svg("g.court", shape(court, 50, 54, 25)),
      shape(suit, 50, 86, 21),
    ];
  }
  if (!PIPS[rank]) return shape(suit, 50, 70, 34);
  const size = PIPS[rank].length > 3 ? 16 : 24;
  return PIPS[rank].map(([x, y]) => shape(suit, x, y, size, y > 70 ? 180 : 0));
}

function shape(d, x, y, size, turn = 0) {
  const transform = `translate(${x} ${y}) rotate(${turn}) scale(${size / 100}) translate(-50 -50)`;
  return svg("path", { d, transform });
}
