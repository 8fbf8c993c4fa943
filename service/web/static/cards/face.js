// The picture on a card, 100 wide and 140 high.

import { svg } from "../site/dom.js";
import { COURTS, SUITS } from "./shapes.js";

const [LEFT, MIDDLE, RIGHT] = [39, 50, 61];
const pairs = (...heights) => heights.flatMap((y) => [[LEFT, y], [RIGHT, y]]);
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
    svg("text", { x: 17, y: 31, ...(index.length > 1 && NARROW) }, index),
    shape(suit, 17, 48, 22),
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
      svg("rect.frame", { x: 31, y: 24, width: 38, height: 92, rx: 19 }),
      svg("g.court", shape(court, 50, 53, 31)),
      shape(suit, 50, 90, 26),
    ];
  }
  if (!PIPS[rank]) return shape(suit, 50, 72, 46);
  const size = PIPS[rank].length > 3 ? 18 : 24;
  return PIPS[rank].map(([x, y]) => shape(suit, x, y, size, y > 70 ? 180 : 0));
}

function shape(d, x, y, size, turn = 0) {
  const transform = `translate(${x} ${y}) rotate(${turn}) scale(${size / 100}) translate(-50 -50)`;
  return svg("path", { d, transform });
}
