// What holds for the whole deal, along the table's top edge.

import { contractName } from "../play/labels.js";
import { h } from "../site/dom.js";
import { t } from "../site/language.js";
import { nameAt } from "../site/names.js";
import { dealNumber } from "./deal-number.js";

const counter = () => h("span.counter", { "aria-hidden": true });

export function drawFacts({ view, pack }) {
  const { deal } = view;
  if (!deal) return h("dl.facts");
  const fact = (name, value, kind = "") => h(`div${kind}`, h("dt", name), h("dd", value));
  const last = deal.history.at(-1);
  const trumpless = !deal.contract && deal.phase === "play" && fact(t("Trumps"), t("None"));
  return h(
    "dl.facts",
    fact(t("Deal"), dealNumber(view, deal.number)),
    deal.contract && fact(t("Contract"), contractName(deal.contract, view)),
    deal.trump ? fact(t("Trumps"), pack.suit(deal.trump)) : trumpless,
    deal.turned && fact(t("Turned"), pack.card(deal.turned), ".turned"),
    view.pool !== null && fact(t("Pool"), [counter(), view.pool]),
    deal.stake !== null && fact(t("Stake"), [counter(), deal.stake]),
    deal.civil && fact(t("Called"), t("Pam be civil")),
    last &&
      fact(
        t("Last trick to {name}", { name: nameAt(view, last.winner) }),
        last.plays.map((play) => pack.mention(play.card)),
        ".last",
      ),
  );
}
