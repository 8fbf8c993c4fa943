// Before the start: sitting down, getting up, and the link that brings friends.

import { randomHex, remove, url } from "../site/api.js";
import { h, leaveFor, redrawOnChange } from "../site/dom.js";
import { requireAccount } from "../site/joining.js";
import { t, tn } from "../site/language.js";
import { copyable } from "../site/parts.js";
import { me } from "../site/session.js";
import { duration } from "../site/words.js";

export function seating(viewer) {
  const { log, playhead } = viewer;

  async function sit(seat) {
    if (!(await requireAccount())) return;
    playhead.goTo(playhead.end);
    // Entropy given after the server's commitment is what stops it choosing the cards.
    await log.post("/seats", { seat, entropy: randomHex(), invite: log.invite ?? undefined });
  }

  viewer.controls.seatControl = (number) => {
    if (log.head.status !== "waiting") return null;
    const { player, bot, guest, reserved } = log.head.seats[number];
    const button = (label, onclick) =>
      h("button.small", { "data-key": `seat-${number}`, onclick }, label);
    if (viewer.ownSeats.includes(number))
      return button(t("Get up"), () => log.remove(`/seats/${number}`));
    // Matchmaking keeps the other seats for other people.
    if (viewer.ownSeats.length && log.events[0].data.fill_after) return null;
    const free = !player && !bot && !guest && (!reserved || reserved === me()?.id);
    const decline = () => remove(`${log.path}/seats/${number}`).then(() => leaveFor("/"));
    return (
      free && [
        button(viewer.ownSeats.length ? t("Take this seat too") : t("Sit here"), () => sit(number)),
        reserved && !log.head.tournament && h("button.small", { onclick: decline }, t("Decline")),
      ]
    );
  };

  const element = h(".invitation");
  const update = redrawOnChange(element);
  viewer.onChange(() => {
    const { id, status, seats, invite } = log.head;
    const empty = seats.filter((seat) => !seat.player && !seat.bot && !seat.guest);
    const kept = empty.filter((seat) => seat.reserved).length;
    const open = empty.length - kept;
    const link = location.origin + url(`/games/${id}`, { invite: invite ?? log.invite });
    const seconds = log.events[0].data.fill_after;
    const hint = [
      open > 0 && tn("{n} seat is open.", "{n} seats are open.", open),
      kept > 0 &&
        tn("{n} seat is kept for its player.", "{n} seats are kept for their players.", kept),
      seconds
        ? t("House bots fill the table after {time}.", { time: duration(1000 * seconds) })
        : t("The game starts when every seat is taken."),
    ]
      .filter(Boolean)
      .join(" ");
    update(
      [status, open, kept],
      () => status === "waiting" && copyable(t("Send friends this link"), link, hint),
    );
  });
  return element;
}
