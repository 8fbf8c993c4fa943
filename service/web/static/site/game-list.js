// Games, as the lobby and a player's page list them.

import { h, separated } from "./dom.js";
import { seatName } from "./names.js";
import { badge } from "./parts.js";
import { isVoid, outcome, withLeavers } from "./result.js";
import { me } from "./session.js";
import { ago, statusName } from "./words.js";
import { t, tn } from "./language.js";

const TONES = { waiting: "warn", playing: "good" };

export const statusBadge = (status) => badge(statusName(status), TONES[status]);

/** A director can void a game that has finished, or give a result to one that was called off. */
export const gameBadge = (game) =>
  isVoid(game) ? badge(t("Void")) : statusBadge(game.official_result ? "finished" : game.status);

/** It is the reader's turn, or a seat is kept for them. */
export function waitsForMe({ status, seats, to_act: toAct }) {
  const awaited =
    status === "waiting"
      ? seats.map((seat) => seat.reserved)
      : toAct.map((seat) => seats[seat].player);
  return awaited.includes(me()?.id);
}

export function gameList(games, rulesets) {
  return h(
    "ul.links",
    games.map((game) => h("li", gameLink(game, rulesets.get(game.ruleset)))),
  );
}

/** A list does not name guests, so they are told apart by their seats. */
function withGuests(game) {
  const seats = game.seats.map((seat) => (isGuest(seat) ? { guest: true } : seat));
  return { ...game, seats };
}

const isGuest = (seat) => seat.name && !seat.player && !seat.bot;

function gameLink(game, ruleset) {
  const { id, seats, status, imported } = withLeavers(game);
  const people = [...seats.keys()].filter((seat) => seats[seat].player);
  const bots = seats.filter((seat) => seat.bot).length;
  const guests = seats.filter(isGuest).length;
  const kept = seats.filter((seat) => seat.reserved).length;
  const open = seats.length - people.length - bots - guests - kept;
  const names = new Set(people.map((seat) => seats[seat].name ?? seatName({ seats, imported }, seat)));
  const who = [
    ...(imported ? [] : [...names].map((name) => h("bdi", name))),
    bots > 0 && tn("{n} house bot", "{n} house bots", bots),
    open > 0 && status === "waiting" && tn("{n} open seat", "{n} open seats", open),
    kept > 0 && status === "waiting" && tn("{n} reserved seat", "{n} reserved seats", kept),
    guests > 0 && !imported && tn("{n} guest", "{n} guests", guests),
  ];
  const notes = [
    game.rated && t("rated"),
    game.visibility === "private" && t("private"),
    game.embargoed && t("closed until the round ends"),
    imported && t("imported"),
  ];
  return h(
    game.embargoed ? ".closed" : "a",
    { href: game.embargoed ? null : `/games/${id}` },
    h(
      "span",
      h("b", ruleset.name),
      " ",
      h("small", separated(notes)),
      h("span.quiet.line", separated(who, t(", "))),
      game.ending && !imported && h("small.line", outcome(withGuests(game))),
    ),
    h(
      "span.aside",
      waitsForMe(game)
        ? badge(status === "waiting" ? t("Kept for you") : t("Your turn"), "warn")
        : gameBadge(game),
      h("small", ago(game.ended_at ?? game.created_at)),
    ),
  );
}
