// Through whose eyes the game is seen, how fast it moves, and whether its result shows.

import { h, redrawOnChange } from "../site/dom.js";
import { plainNameAt } from "../site/names.js";
import { checkbox, field, select } from "../site/parts.js";
import { capital } from "../site/words.js";
import { PACES } from "./playhead.js";

export function settings(viewer) {
  const { log, playhead } = viewer;
  const element = h(".settings");
  const update = redrawOnChange(element);
  const seeAs = ({ target: { value } }) => playhead.seeAs(/\d/.test(value) ? Number(value) : value);
  const setPace = ({ target }) => playhead.setPace(target.value);
  const hide = ({ target }) => viewer.setHideResult(target.checked);
  const paces = Object.keys(PACES).map((pace) => [pace, capital(pace)]);

  playhead.addEventListener("change", () => {
    const choices = sights(viewer);
    update([choices, playhead.eyes, log.ended], () => [
      choices.length > 1 &&
        field("See as", select({ "data-key": "eyes", onchange: seeAs }, choices, playhead.eyes)),
      field("Pace", select({ "data-key": "pace", onchange: setPace }, paces, playhead.pace)),
      log.ended && checkbox("Hide the result", { checked: viewer.hideResult, onchange: hide }),
    ]);
  });
  return element;
}

function sights({ log: { head }, directs, ownSeats }) {
  const open = head.released || directs;
  const logged = head.released ? "" : " (logged)";
  const seats = open ? [...head.seats.keys()] : ownSeats.length > 1 ? ownSeats : [];
  return [
    ...(open ? [["all", `All hands${logged}`]] : []),
    ["own", ownSeats.length ? "Yourself" : "A spectator"],
    ...seats.map((seat) => [seat, plainNameAt(head, seat) + (directs ? logged : "")]),
  ];
}
