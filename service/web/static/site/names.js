// People's names. Each is isolated, so one written right to left does not turn its sentence round.

import { h, separated } from "./dom.js";
import { t } from "./language.js";

const ERASED = t("Erased player");
export const COMPASS = [t("North"), t("East"), t("South"), t("West")];

/** What to call whoever holds a seat. House bots are told apart by their seat, and so are the
 * seats of one player, or of two with one name. */
export function seatName({ seats, imported }, number) {
  const seat = seats[number];
  if (imported) return seat.recorded ?? COMPASS[number];
  if (seat.bot) return t("Bot {number}", { number: number + 1 });
  if (seat.guest) return seat.name ?? t("Guest {number}", { number: number + 1 });
  if (!seat.player) return t("Seat {number}", { number: number + 1 });
  const name = seat.name ?? ERASED;
  const isAlike = (other) => other.player === seat.player || (other.player && other.name === name);
  return seats.some((other) => other !== seat && isAlike(other)) ? `${name} (${number + 1})` : name;
}

export function nameAt(view, number) {
  return h("bdi", seatName(view, number));
}

export function sideName(view, side) {
  return separated(
    side.map((seat) => nameAt(view, seat)),
    t(" & "),
  );
}

/** For where only plain text can go: a title, a label or an option. */
export function isolated(text) {
  return `\u2068${text}\u2069`;
}

export function plainNameAt(view, number) {
  return isolated(seatName(view, number));
}

export function playerLink({ player, name }) {
  if (!player) return h("bdi", name ?? t("House bot"));
  return name ? h("a", { href: `/players/${player}` }, h("bdi", name)) : ERASED;
}

/** The seats of each side, in order of their first. */
export function sidesOf(seats) {
  const sides = [...new Set(seats.map((seat) => seat.side))];
  return sides.map((side) => [...seats.keys()].filter((n) => seats[n].side === side));
}
