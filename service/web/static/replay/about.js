// A game's conditions, and the ways to share it.

import { optionName, optionValue } from "../play/option-names.js";
import { url } from "../site/api.js";
import { h } from "../site/dom.js";
import { download } from "../site/download.js";
import { ask } from "../site/forms.js";
import { t } from "../site/language.js";
import { playerLink } from "../site/names.js";
import { copyable } from "../site/parts.js";
import { day, duration } from "../site/words.js";
import { sharedQueryOf } from "./address.js";

const KEYS = [
  ["← →", t("A card back or on")],
  ["Shift ← →", t("A trick")],
  ["[ ]", t("A deal")],
  ["Home End", t("The first deal, or the latest card")],
  ["Space", t("Autoplay")],
];

const terms = (pairs) =>
  h(
    "dl.terms",
    pairs.map(([term, meaning]) => h("div", h("dt", term), h("dd", meaning))),
  );

export function drawAbout({ log: { head, events }, ruleset }) {
  const written = (name, value) =>
    value === true ? t("Yes") : value === false ? t("No") : optionValue(name, value);
  const options = Object.entries(head.options).filter(([, value]) => value !== null);
  const holder = (seat) =>
    seat.recorded
      ? h("bdi", seat.recorded)
      : seat.player || seat.bot
        ? [seat.leaver && [playerLink(seat.leaver), t(", ")], playerLink(seat)]
        : seat.reserved
          ? t("Reserved")
          : t("Open seat");
  return h(
    ".stack",
    h("p", ruleset.summary),
    h("h3", t("Players")),
    terms(head.seats.map((seat, n) => [t("Seat {number}", { number: n + 1 }), holder(seat)])),
    h("h3", t("Conditions")),
    terms([
      [t("Made"), day(events[0].at)],
      [t("Direction"), ruleset.direction === "clockwise" ? t("Clockwise") : t("Anticlockwise")],
      [
        t("Clock"),
        head.turn_seconds
          ? t("{time} a turn", { time: duration(1000 * head.turn_seconds) })
          : t("None"),
      ],
      [t("Deals"), head.hand_set ? t("Set by hand") : t("Shuffled")],
      ...options.map(([name, value]) => [optionName(name), written(name, value)]),
    ]),
    h("h3", t("Keys")),
    terms(KEYS.map(([keys, meaning]) => [h("kbd", keys), meaning])),
  );
}

export function share(viewer) {
  const { id, visibility, released } = viewer.log.head;
  const query = sharedQueryOf(viewer);
  const address = (section, asked) => location.origin + url(`/${section}/${id}`, asked);
  // A frame has no account, so it is refused any hand that is not yet open.
  const framed = released ? query : { ...query, seat: null };
  const source = address("embed", framed).replaceAll("&", "&amp;");
  const frame = `<iframe src="${source}" title="A game of cards" width="760" height="760"></iframe>`;
  const { eyes, view } = viewer.playhead;
  const sight = {
    at: view.seq,
    seat: eyes === "all" ? null : query.seat,
    all_hands: eyes === "all" || null,
  };
  const savePicture = () =>
    download(
      url(`/v1/games/${id}/picture`, { ...sight, invite: query.invite }),
      `${id}-${view.seq}.svg`,
    );
  ask(t("Share this game"), [
    copyable(
      t("Link"),
      address("games", query),
      released || query.seat === null
        ? t("It opens where you are now, seen as you see it.")
        : t("Others see these cards only once the game is over."),
    ),
    copyable(t("To embed it in a page"), frame),
    h(
      "button.small",
      { type: "button", onclick: savePicture },
      t("Save a picture of this position"),
    ),
    visibility === "private" && h("p.quiet", t("This game is private. Its invite lets anyone in.")),
  ]);
}
