// The events of the deal on the table, with the time that each took.

import { narrate } from "../replay/narration.js";
import { dealAt } from "../replay/stops.js";
import { h, redrawOnChange } from "../site/dom.js";
import { t } from "../site/language.js";
import { duration } from "../site/words.js";

const FULL_BAR_MS = 60_000;

export function timeline(viewer) {
  const { log, playhead } = viewer;
  const list = h("ol.timeline", { "aria-label": t("Timeline of this deal") });
  const update = redrawOnChange(list);
  const thinkTimes = new Map();
  let timedTo = 0;
  let timing = false;

  /** The replay has the think times. It is fetched again only when the table has moved past it. */
  async function time(seq) {
    if (timing || seq <= timedTo) return;
    timing = true;
    const reached = log.head.seq;
    const { deals } = await log.get("/replay").finally(() => (timing = false));
    for (const { steps, tricks, trick } of deals) {
      for (const step of [...steps, ...trick, ...tricks.flatMap(({ plays }) => plays)]) {
        thinkTimes.set(step.seq, step.think_ms);
      }
    }
    timedTo = reached;
    draw();
  }

  function line(event) {
    const { seq, at, data } = event;
    const words = narrate(event, viewer.scene);
    const ms = thinkTimes.get(seq);
    const share = Math.min(1, Math.sqrt(ms / FULL_BAR_MS));
    const onclick = () => playhead.goTo(seq);
    const button = h(
      "button",
      { "data-key": `event-${seq}`, title: new Date(at).toLocaleString(), tabindex: -1, onclick },
      h("span.seq", seq),
      h("span.words", words),
      Number.isInteger(ms) && h("span.think", { "--share": share.toFixed(2) }, duration(ms)),
    );
    return words && h("li", { "data-event": seq, "data-type": data.type }, button);
  }

  function draw() {
    const { view, eyes } = playhead;
    const events = dealAt(log.events, view.seq).filter(({ seq }) => seq <= viewer.horizon);
    update([events[0].seq, events.at(-1).seq, eyes, timedTo], () => events.map(line));
    const lines = [...list.children];
    const current = lines.findLast((one) => Number(one.dataset.event) <= view.seq);
    for (const one of lines) {
      one.ariaCurrent = one === current ? "step" : null;
      one.firstChild.tabIndex = one === current ? 0 : -1;
    }
    if (current) keepInSight(current, list);
    time(events.at(-1).seq);
  }

  return { element: list, draw };
}

/** Scrolls the list alone: `scrollIntoView` would move the whole page. */
function keepInSight(line, list) {
  const top = line.offsetTop - list.scrollTop;
  if (top < 0 || top + line.offsetHeight > list.clientHeight) {
    list.scrollTop = line.offsetTop - list.clientHeight / 2;
  }
}
