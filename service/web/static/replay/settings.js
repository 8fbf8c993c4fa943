// Through whose eyes the game is seen, how fast it moves, and whether its result shows.

import { h, redrawOnChange } from "../site/dom.js";
import { t } from "../site/language.js";
import { plainNameAt } from "../site/names.js";
import { checkbox, field, select } from "../site/parts.js";
import { PACES } from "./playhead.js";

const PACE_NAMES = {
  slow: t("Slow"),
  steady: t("Steady"),
  brisk: t("Brisk"),
  instant: t("Instant"),
};

export function settings(viewer) {
  const { log, playhead } = viewer;
  const element = h(".settings");
  const update = redrawOnChange(element);
  const seeAs = ({ target: { value } }) => playhead.seeAs(/\d/.test(value) ? Number(value) : value);
  const setPace = ({ target }) => playhead.setPace(target.value);
  const hide = ({ target }) => viewer.setHideResult(target.checked);
  const paces = Object.keys(PACES).map((pace) => [pace, PACE_NAMES[pace]]);

  playhead.addEventListener("change", () => {
    const choices = sights(viewer);
    update([choices, playhead.eyes, log.ended], () => [
      choices.length > 1 &&
        field(t("See as"), select({ "data-key": "eyes", onchange: seeAs }, choices, playhead.eyes)),
      field(t("Pace"), select({ "data-key": "pace", onchange: setPace }, paces, playhead.pace)),
      log.ended && checkbox(t("Hide the result"), { checked: viewer.hideResult, onchange: hide }),
    ]);
  });
  return element;
}

function sights({ log: { head, allOpen }, directs, ownSeats }) {
  const isFree = head.released || allOpen;
  const open = isFree || directs;
  const logged = (sight) => (directs && !isFree ? t("{sight} (logged)", { sight }) : sight);
  const seats = open ? [...head.seats.keys()] : ownSeats.length > 1 ? ownSeats : [];
  return [
    ...(open ? [["all", logged(t("All hands"))]] : []),
    ["own", ownSeats.length ? t("Yourself") : t("A spectator")],
    ...seats.map((seat) => [seat, logged(plainNameAt(head, seat))]),
  ];
}
