// The list of tournaments, and of the seasons that add them up.

import { h } from "../site/dom.js";
import { t } from "../site/language.js";
import { empty, heading, paged, panel } from "../site/parts.js";
import { rulesets } from "../site/rulesets.js";
import { tournamentList } from "../site/tournament-list.js";
import { myRole, organizes } from "../tournament/rights.js";
import { newSeason } from "../tournament/seasons.js";

export async function draw() {
  const [known, role] = await Promise.all([rulesets(), myRole()]);
  const season = ({ id, name }) =>
    h("li", h("a", { href: `/seasons/${id}` }, h("b", h("bdi", name))));
  const [list, seasons] = await Promise.all([
    paged("/v1/tournaments", { limit: 30 }, (some) =>
      some.length ? tournamentList(some, known) : empty(t("None yet.")),
    ),
    paged(
      "/v1/seasons",
      { limit: 10 },
      (some) => some.length > 0 && h("ul.links", some.map(season)),
    ),
  ]);
  const actions = organizes(role) && [
    h("a.button.primary", { href: "/tournaments/new" }, t("New tournament")),
    h("button", { onclick: newSeason }, t("New season")),
  ];
  return [
    heading(
      t("Tournaments"),
      t("Online or with real cards: Swiss, round robin, knockout and duplicate."),
      actions,
    ),
    h(
      ".stack",
      panel(null, list),
      seasons.hasChildNodes() && panel(t("Seasons"), seasons),
      !actions &&
        h("p.quiet", t("To run one, ask an admin of this site to make you an organiser.")),
    ),
  ];
}
