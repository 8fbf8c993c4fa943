// Every game that the reader may see, newest first.

import { h } from "../site/dom.js";
import { gameList } from "../site/game-list.js";
import { t } from "../site/language.js";
import { empty, filter, heading, paged, panel } from "../site/parts.js";
import { rulesetChoices, rulesets } from "../site/rulesets.js";
import { statusName } from "../site/words.js";

const STATUSES = ["waiting", "playing", "finished"].map((status) => [status, statusName(status)]);

export async function draw(_, query) {
  const known = await rulesets();
  const wanted = {
    status: query.get("status"),
    ruleset: query.get("ruleset"),
    imported: query.get("imported") ?? false,
  };
  const list = await paged("/v1/games", { ...wanted, limit: 30 }, (games) =>
    games.length ? gameList(games, known) : empty(t("No such games yet.")),
  );
  return [
    heading(
      t("Games"),
      t("Take an open seat, watch a game in play, or replay a finished one."),
      h("a.button.primary", { href: "/play" }, t("Set a table")),
    ),
    h(
      ".filters",
      filter(t("Status"), "status", [["", t("Any")], ...STATUSES]),
      filter(t("Game"), "ruleset", [["", t("Any")], ...rulesetChoices(known)]),
      filter(t("Source"), "imported", [
        ["", t("Played here")],
        ["true", t("Imported")],
      ]),
    ),
    panel(null, list),
  ];
}
