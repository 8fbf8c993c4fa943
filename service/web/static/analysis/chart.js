// How the worth of a deal to one side moved, card by card.

import { h, svg } from "../site/dom.js";
import { t } from "../site/language.js";
import { figure } from "../site/words.js";

/** `isOwn` picks the side's plays, and `now` is the event that the table shows. */
export function worthChart(plays, isOwn, now) {
  const known = plays.filter((play) => isOwn(play) && play.worth !== null);
  if (!known.length) return null;
  const after = (play) => play.worth - (play.cost ?? 0);
  const worths = known.flatMap((play) => [play.worth, after(play)]);
  const low = Math.min(...worths);
  const high = Math.max(...worths, low + 1);
  const x = (n) => (100 * n) / plays.length;
  const y = (worth) => (100 * (high - worth)) / (high - low);
  const end = (play) => `${x(plays.indexOf(play) + 1)} ${y(after(play))}`;
  const trace = known.map((play) => `${x(plays.indexOf(play))} ${y(play.worth)} ${end(play)}`);
  const summary = t("The deal's worth went from {first} to {last}", {
    first: figure(worths[0]),
    last: figure(worths.at(-1)),
  });
  return h(
    "figure.chart.worth",
    { role: "img", "aria-label": summary, dir: "ltr" },
    h(".ticks", h("span", figure(low)), h("span", figure(high))),
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("path.rule", { d: "M0 0H100M0 100H100" }),
      svg("path.now", { d: `M${x(plays.filter((play) => play.seq <= now).length)} 0V100` }),
      svg("polyline.trace", { points: trace.join(" ") }),
      known.map((play) => play.cost > 0 && svg("path.dot", { d: `M${end(play)}h0` })),
    ),
    h("figcaption", h("span", t("First card")), h("span", t("Last card"))),
  );
}
