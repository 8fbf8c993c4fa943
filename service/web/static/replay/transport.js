// The replay's buttons, slider and keys.

import { h, redraw, svg } from "../site/dom.js";
import { t } from "../site/language.js";
import { dealNumber } from "../table/deal-number.js";

const ICONS = {
  card: "M9 5l7 7-7 7",
  trick: "M5 5l7 7-7 7M12 5l7 7-7 7",
  deal: "M6 5l7 7-7 7M18 5v14",
  play: "M8 5l11 7-11 7z",
  pause: "M9 5v14M15 5v14",
};
const LABELS = {
  card: [t("Previous card"), t("Next card")],
  trick: [t("Previous trick"), t("Next trick")],
  deal: [t("Previous deal"), t("Next deal")],
};
const HINTS = {
  card: ["←", "→"],
  trick: ["Shift ←", "Shift →"],
  deal: ["[", "]"],
};

const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));

export function transport(playhead) {
  const stepper = (direction) => (unit) => {
    const label = LABELS[unit][direction > 0 ? 1 : 0];
    const title = `${label} (${HINTS[unit][direction > 0 ? 1 : 0]})`;
    const onclick = () => playhead.step(unit, direction);
    return h(
      "button",
      { "aria-label": label, title, ".backward": direction < 0, onclick },
      icon(unit),
    );
  };
  const toggle = h("button.primary", { onclick: () => playhead.toggle() });
  const slider = h("input", {
    type: "range",
    min: 1,
    "aria-label": t("Position in the game"),
    oninput: () => playhead.goTo(slider.valueAsNumber),
  });
  const position = h("span.position");

  playhead.addEventListener("change", () => {
    const { at, end, playing, following, view } = playhead;
    const label = playing ? t("Pause") : t("Autoplay");
    if (toggle.ariaLabel !== label) redraw(toggle, icon(playing ? "pause" : "play"));
    Object.assign(toggle, { ariaLabel: label, title: `${label} (Space)` });
    slider.max = end;
    slider.value = at;
    slider.ariaValueText = view.deal
      ? t("Deal {number}", { number: dealNumber(view, view.deal.number) })
      : t("Before the first deal");
    position.textContent = following ? t("Live") : `${Math.min(at, end)} / ${end}`;
    position.classList.toggle("live", following);
  });
  document.addEventListener("keydown", (event) => obeyKey(event, playhead, slider));

  return h(
    ".transport",
    { role: "group", "aria-label": t("Replay") },
    h(
      ".steps",
      ["deal", "trick", "card"].map(stepper(-1)),
      toggle,
      ["card", "trick", "deal"].map(stepper(1)),
    ),
    h(".scrub", slider, position),
  );
}

function obeyKey(event, playhead, slider) {
  const { key, target } = event;
  const typing =
    target !== slider && target.closest("input:not([type=checkbox]), select, textarea, dialog");
  // Alt and Ctrl belong to the browser, except where a keyboard needs them to type a bracket.
  const browsers = event.metaKey || ((event.altKey || event.ctrlKey) && !"[]".includes(key));
  const { log, following } = playhead;
  const playing = following && log.ownSeats.length > 0 && !target.closest(".transport");
  if (playing || typing || browsers || event.defaultPrevented) return;
  const unit = event.shiftKey ? "trick" : "card";
  const command = {
    ArrowLeft: () => playhead.step(unit, -1),
    ArrowRight: () => playhead.step(unit, 1),
    "[": () => playhead.step("deal", -1),
    "]": () => playhead.step("deal", 1),
    Home: () => playhead.goTo(playhead.stops.deal[0]),
    End: () => playhead.goTo(playhead.end),
    " ": target.closest("button, a, summary, [type=checkbox]") ? null : () => playhead.toggle(),
  }[key];
  if (!command) return;
  event.preventDefault();
  command();
}
