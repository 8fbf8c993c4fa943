// Tournaments, as the front page and their own page list them.

import { h } from "./dom.js";
import { statusBadge } from "./game-list.js";
import { day, phrase } from "./words.js";

export function tournamentList(tournaments, rulesets) {
  const link = ({ id, name, ruleset, format, status, created_at: made }) =>
    h(
      "a",
      { href: `/tournaments/${id}` },
      h(
        "span",
        h("b", h("bdi", name)),
        h("span.quiet.line", `${rulesets.get(ruleset).name} · ${phrase(format)}`),
      ),
      h("span.aside", statusBadge(status), h("small", day(made))),
    );
  return h(
    "ul.links",
    tournaments.map((one) => h("li", link(one))),
  );
}
