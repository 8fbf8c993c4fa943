// A player's rating over their games.

import { h, svg } from "./dom.js";
import { day, figure } from "./words.js";
import { t, tn } from "./language.js";

const MOST_DOTS = 60;

/** `games` are oldest first. The plot stretches to its box, and the labels are HTML, so they do not. */
export function ratingChart(games) {
  const ratings = games.map((game) => game.rating);
  const ticks = roundTicks(Math.min(...ratings), Math.max(...ratings));
  const [low, high] = [ticks[0], ticks.at(-1)];
  const x = (n) => (games.length > 1 ? (100 * n) / (games.length - 1) : 50);
  const y = (rating) => (100 * (high - rating)) / (high - low);
  const line = ratings.map((rating, n) => `${x(n)},${y(rating)}`).join(" ");
  const summary = t("Rating over {games}, from {first} to {last}", {
    games: tn("{n} game", "{n} games", games.length),
    first: figure(ratings[0], 2),
    last: figure(ratings.at(-1), 2),
  });
  const dot = ({ rating, at }, n) =>
    svg(
      "path.dot",
      { d: `M${x(n)} ${y(rating)}h0` },
      svg("title", t("{rating} on {day}", { rating: figure(rating, 2), day: day(at) })),
    );
  return h(
    "figure.chart",
    { role: "img", "aria-label": summary },
    h(
      ".ticks",
      ticks.map((tick) => h("span", figure(tick))),
    ),
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      ticks.map((tick) => svg("path.rule", { d: `M0 ${y(tick)}H100` })),
      svg("polygon.area", { points: `${x(0)},100 ${line} ${x(games.length - 1)},100` }),
      svg("polyline.trace", { points: line }),
      games.length <= MOST_DOTS && games.map(dot),
    ),
    h("figcaption", h("span", day(games[0].at)), h("span", day(games.at(-1).at))),
  );
}

function roundTicks(least, most) {
  const step = [1, 2, 5, 10, 20, 50].find((size) => (most - least) / size <= 4) ?? 100;
  const [first, last] = [Math.ceil(least / step) - 1, Math.floor(most / step) + 1];
  return Array.from({ length: last - first + 1 }, (_, n) => (first + n) * step);
}
