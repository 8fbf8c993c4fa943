// The rules of one game.

import { drawRules } from "../play/rules.js";
import { get, url } from "../site/api.js";
import { h } from "../site/dom.js";
import { t } from "../site/language.js";
import { field, heading, panel, select } from "../site/parts.js";
import { rulesetChoices, rulesets } from "../site/rulesets.js";

export async function draw(key) {
  const known = await rulesets();
  const ruleset = known.get(key || "trix") ?? (await get(`/v1/rulesets/${key}`));
  const onchange = ({ target }) => location.assign(`/rules/${target.value}`);
  const play = h("a.button.primary", { href: url("/play", { ruleset: ruleset.key }) }, t("Play"));
  return [
    heading(t("Rules of {game}", { game: ruleset.name }), null, play),
    h(".filters", field(t("Game"), select({ onchange }, rulesetChoices(known), ruleset.key))),
    panel(null, await drawRules(ruleset)),
  ];
}
