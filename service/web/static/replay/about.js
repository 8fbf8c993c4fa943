// A game's conditions, and the ways to share it.

import { url } from "../site/api.js";
import { h } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { playerLink } from "../site/names.js";
import { copyable } from "../site/parts.js";
import { capital, day, duration, phrase } from "../site/words.js";
import { queryOf } from "./address.js";

const KEYS = [
  ["← →", "A card back or on"],
  ["Shift ← →", "A trick"],
  ["[ ]", "A deal"],
  ["Home End", "The first deal, or the latest card"],
  ["Space", "Autoplay"],
];

const terms = (pairs) =>
  h(
    "dl.terms",
    pairs.map(([term, meaning]) => h("div", h("dt", term), h("dd", meaning))),
  );

export function drawAbout({ log: { head, events }, ruleset }) {
  const written = (value) => (value === true ? "Yes" : value === false ? "No" : phrase(value));
  const options = Object.entries(head.options).filter(([, value]) => value !== null);
  const holder = (seat) => (seat.player || seat.bot ? playerLink(seat) : "Open");
  return h(
    ".stack",
    h("p", ruleset.summary),
    h("h3", "Players"),
    terms(head.seats.map((seat, n) => [`Seat ${n + 1}`, holder(seat)])),
    h("h3", "Conditions"),
    terms([
      ["Made", day(events[0].at)],
      ["Direction", capital(ruleset.direction)],
      ["Clock", head.turn_seconds ? `${duration(1000 * head.turn_seconds)} a turn` : "None"],
      ["Deals", head.hand_set ? "Set by hand" : "Shuffled"],
      ...options.map(([name, value]) => [
        phrase(name),
        written(name === "first_dealer" ? `seat ${value + 1}` : value),
      ]),
    ]),
    h("h3", "Keys"),
    terms(KEYS.map(([keys, meaning]) => [h("kbd", keys), meaning])),
  );
}

export function share(viewer) {
  const { id, visibility } = viewer.log.head;
  const address = (section) => location.origin + url(`/${section}/${id}`, queryOf(viewer));
  const source = address("embed").replaceAll("&", "&amp;");
  const frame = `<iframe src="${source}" title="A game of cards" width="760" height="760"></iframe>`;
  ask("Share this game", [
    copyable("Link", address("games"), "It opens where you are now, seen as you see it."),
    copyable("To embed it in a page", frame),
    visibility === "private" && h("p.quiet", "This game is private. Its invite lets anyone in."),
  ]);
}
