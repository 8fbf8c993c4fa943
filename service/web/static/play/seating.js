// Before the start: sitting down, getting up, and the link that brings friends.

import { randomHex, remove, url } from "../site/api.js";
import { h, leaveFor, redrawOnChange } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { requireAccount } from "../site/joining.js";
import { t, tn } from "../site/language.js";
import { copyable } from "../site/parts.js";
import { me } from "../site/session.js";
import { duration } from "../site/words.js";
import { findGame } from "./start.js";

export function seating(viewer) {
  const { log, playhead } = viewer;

  async function sit(seat) {
    if (!(await requireAccount())) return;
    playhead.goTo(playhead.end);
    // Entropy given after the server's commitment is what stops it choosing the cards.
    await log.post("/seats", { seat, entropy: randomHex(), invite: log.invite ?? undefined });
  }

  async function addBot(seat) {
    const words = h("p", t("A game with a house bot is not rated."));
    if (log.head.rated && !(await ask(t("Add a bot"), words, t("Add a bot")))) return;
    playhead.goTo(playhead.end);
    await log.post("/bots", { seat });
  }

  const partner = new URLSearchParams(location.search).get("partner");
  function matchmaking() {
    const { ruleset, options, turn_seconds, fill_after, on_leave } = log.events[0].data;
    const terms = { options, turn_seconds, fill_after, on_leave };
    const button = (label, choices) =>
      h("button.primary", { onclick: () => findGame(ruleset, { ...terms, ...choices }) }, label);
    if (log.head.awaited_partner) {
      const link = location.origin + url(`/games/${log.head.id}`, { partner: me().id });
      return copyable(t("Send your partner this link"), link, t("Your partner has yet to come."));
    }
    if (log.ownSeats.length) return h("p", t("Looking for players whose ratings are near yours."));
    const friend = log.head.seats.find((seat) => partner && seat.player === partner);
    return friend
      ? button(t("Play as the partner of {name}", { name: h("bdi", friend.name) }), { partner })
      : button(t("Find a game like this one"));
  }

  viewer.controls.seatControl = (number) => {
    if (log.head.status !== "waiting") return null;
    const { player, bot, guest, reserved } = log.head.seats[number];
    const button = (label, onclick) =>
      h("button.small", { "data-key": `seat-${number}`, onclick }, label);
    if (viewer.ownSeats.includes(number))
      return button(t("Get up"), () => log.remove(`/seats/${number}`));
    const { may_seat_bots: maySeatBots } = log.head;
    if (bot) return maySeatBots && button(t("Remove"), () => log.remove(`/seats/${number}`));
    if (player || guest) return null;
    const free = !log.head.matchmaking && (!reserved || reserved === me()?.id);
    const decline = () => remove(`${log.path}/seats/${number}`).then(() => leaveFor("/"));
    const forBot = { "data-key": `bot-${number}`, onclick: () => addBot(number) };
    return h(
      ".seat-choices",
      free && [
        button(viewer.ownSeats.length ? t("Take this seat too") : t("Sit here"), () => sit(number)),
        reserved && !log.head.tournament && h("button.small", { onclick: decline }, t("Decline")),
      ],
      maySeatBots && h("button.small", forBot, t("Add a bot")),
    );
  };

  const element = h(".invitation");
  const update = redrawOnChange(element);
  viewer.onChange(() => {
    const { id, status, seats, invite, moved_to: movedTo } = log.head;
    if (movedTo) return location.replace(`/games/${movedTo}`);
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
      [status, open, kept, log.head.matchmaking, log.head.awaited_partner, log.ownSeats],
      () =>
        log.head.matchmaking
          ? [matchmaking(), h("p", h("small", hint))]
          : status === "waiting" && copyable(t("Send friends this link"), link, hint),
    );
  });
  return element;
}
