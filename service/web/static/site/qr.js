// Draws the API's rows of a QR code. It is dark on light in any theme, as scanners need.

import { svg } from "./dom.js";

const MARGIN = 4;

export function qrCode(rows, label) {
  const side = rows.length + 2 * MARGIN;
  const runs = rows.flatMap((row, y) =>
    Array.from(row.matchAll(/1+/g), (run) => {
      const width = run[0].length;
      return `M${run.index + MARGIN} ${y + MARGIN}h${width}v1h-${width}z`;
    }),
  );
  return svg(
    "svg.qr",
    { viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": label, width: 220 },
    svg("rect", { width: side, height: side, fill: "#fff" }),
    svg("path", { d: runs.join(""), fill: "#000", "shape-rendering": "crispEdges" }),
  );
}
