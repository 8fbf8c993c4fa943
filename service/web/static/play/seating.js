// Before the start: sitting down, getting up, and the link that brings friends.

import { randomHex, remove, url } from "../site/api.js";
import { h, redrawOnChange } from "../site/dom.js";
import { requireAccount } from "../site/joining.js";
import { copyable } from "../site/parts.js";
import { me } from "../site/session.js";
import { count } from "../site/words.js";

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
      return button("Get up", () => log.remove(`/seats/${number}`));
    const free = !player && !bot && !guest && (!reserved || reserved === me()?.id);
    const decline = () => remove(`${log.path}/seats/${number}`).then(() => location.assign("/"));
    return (
      free && [
        button(viewer.ownSeats.length ? "Take this seat too" : "Sit here", () => sit(number)),
        reserved && !log.head.tournament && h("button.small", { onclick: decline }, "Decline"),
      ]
    );
  };

  const element = h(".invitation");
  const update = redrawOnChange(element);
  viewer.onChange(() => {
    const { id, status, seats, invite } = log.head;
    const open = seats.filter((seat) => !seat.player && !seat.bot && !seat.guest).length;
    const link = location.origin + url(`/games/${id}`, { invite: invite ?? log.invite });
    const hint = `The game starts when ${count(open, "more seat is", "more seats are")} taken.`;
    update(
      [status, open],
      () => status === "waiting" && copyable("Send friends this link", link, hint),
    );
  });
  return element;
}
