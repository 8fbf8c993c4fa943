// What holds for the whole deal, along the table's top edge.

import { contractName } from "../play/labels.js";
import { h } from "../site/dom.js";
import { nameAt } from "../site/names.js";

const counter = () => h("span.counter", { "aria-hidden": true });

export function drawFacts({ view, pack }) {
  const { deal } = view;
  if (!deal) return h("dl.facts");
  const fact = (name, value, kind = "") => h(`div${kind}`, h("dt", name), h("dd", value));
  const last = deal.history.at(-1);
  const trumpless = !deal.contract && deal.phase === "play" && fact("Trumps", "None");
  return h(
    "dl.facts",
    fact("Deal", deal.number),
    deal.contract && fact("Contract", contractName(deal.contract, view)),
    deal.trump ? fact("Trumps", pack.suit(deal.trump)) : trumpless,
    deal.turned && fact("Turned", pack.card(deal.turned), ".turned"),
    view.pool !== null && fact("Pool", [counter(), view.pool]),
    deal.stake !== null && fact("Stake", [counter(), deal.stake]),
    deal.civil && fact("Called", "Pam be civil"),
    last &&
      fact(
        t("Last trick to {name}", { name: nameAt(view, last.winner) }),
        last.plays.map((play) => pack.mention(play.card)),
        ".last",
      ),
  );
}
