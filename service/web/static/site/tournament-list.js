// Tournaments, as the front page and their own page list them.

import { h } from "./dom.js";
import { t } from "./language.js";
import { statusBadge } from "./game-list.js";
import { day } from "./words.js";

export const FORMAT_NAMES = {
  swiss: t("Swiss"),
  round_robin: t("Round robin"),
  knockout: t("Knockout"),
  duplicate: t("Duplicate"),
};

export function tournamentList(tournaments, rulesets) {
  const link = ({ id, name, ruleset, format, status, created_at: made }) =>
    h(
      "a",
      { href: `/tournaments/${id}` },
      h(
        "span",
        h("b", h("bdi", name)),
        h("span.quiet.line", `${rulesets.get(ruleset).name} · ${FORMAT_NAMES[format]}`),
      ),
      h("span.aside", statusBadge(status), h("small", day(made))),
    );
  return h(
    "ul.links",
    tournaments.map((one) => h("li", link(one))),
  );
}
