// Games, as the lobby and a player's page list them.

import { h, separated } from "./dom.js";
import { seatName } from "./names.js";
import { badge } from "./parts.js";
import { me } from "./session.js";
import { ago, count, statusName } from "./words.js";

const TONES = { waiting: "warn", playing: "good" };

export const statusBadge = (status) => badge(statusName(status), TONES[status]);

export function gameList(games, rulesets) {
  return h(
    "ul.links",
    games.map((game) => h("li", gameLink(game, rulesets.get(game.ruleset)))),
  );
}

function gameLink(game, ruleset) {
  const { id, seats, status, imported } = game;
  const people = [...seats.keys()].filter((seat) => seats[seat].player);
  const bots = seats.filter((seat) => seat.bot).length;
  const open = seats.length - people.length - bots;
  const names = new Set(people.map((seat) => seats[seat].name ?? seatName(game, seat)));
  const who = [
    ...(imported ? [] : [...names].map((name) => h("bdi", name))),
    bots > 0 && count(bots, "house bot"),
    open > 0 && status === "waiting" && count(open, "open seat"),
  ];
  const expected = status === "waiting" && me() && seats.some((seat) => seat.reserved === me().id);
  const notes = [
    game.rated && "rated",
    game.visibility === "private" && "private",
    imported && "imported",
  ];
  return h(
    "a",
    { href: `/games/${id}` },
    h(
      "span",
      h("b", ruleset.name),
      " ",
      h("small", separated(notes)),
      h("span.quiet.line", separated(who, ", ")),
    ),
    h(
      "span.aside",
      expected ? badge("Kept for you", "warn") : statusBadge(status),
      h("small", ago(game.ended_at ?? game.created_at)),
    ),
  );
}
