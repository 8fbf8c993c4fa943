// A game's disputes and rulings, from its log and the statements that came with it.

import { quotation, remedyWords } from "../audit/disputes.js";
import { eventLink } from "../audit/verdict.js";
import { h } from "../site/dom.js";
import { t } from "../site/language.js";
import { nameAt } from "../site/names.js";

export function drawDocket({ log, playhead }, statements) {
  const { head, events, names } = log;
  const said = ({ seq }) => {
    const text = statements.find((one) => one.seq === seq)?.text;
    return text ? quotation(text) : h("p.quiet", t("Its words are not in this file."));
  };
  const takesOut = ({ data }, seq) => data.supersedes === seq || data.also_supersedes?.includes(seq);
  const isSuperseded = (seq) => {
    const last = events.findLast((one) => takesOut(one, seq) || one.data.restores?.includes(seq));
    return Boolean(last && takesOut(last, seq));
  };
  function entry(event) {
    const { seq, by, data } = event;
    const name = names[by.id] ? h("bdi", names[by.id]) : "seat" in data && nameAt(head, data.seat);
    switch (data.type) {
      case "dispute_opened": {
        const link = head.venue === "online" && eventLink(data.event, (at) => playhead.goTo(at));
        return h("li", h("p", t("{name} opens a dispute.", { name }), " ", link), said(event));
      }
      case "dispute_answered":
        return h("li", h("p", t("{name} replies.", { name })), said(event));
      case "dispute_withdrawn":
        return h("li", h("p", t("A dispute is withdrawn.")));
      case "ruling_made": {
        const director = { name: name || t("A director") };
        const verdict =
          data.verdict === "upheld"
            ? t("{name} rules: upheld.", director)
            : t("{name} rules: dismissed.", director);
        const remedies = [data.remedy, data.scored].filter(Boolean);
        return h(
          "li",
          { ".superseded": isSuperseded(seq) },
          h(
            "p",
            verdict,
            remedies.map((remedy) => [" ", remedyWords(remedy, head)]),
          ),
          said(event),
          isSuperseded(seq) && h("p.quiet", t("A later ruling replaces this one.")),
        );
      }
      default:
        return null;
    }
  }
  const entries = events.map(entry).filter(Boolean);
  return entries.length > 0 && [h("h3", t("Disputes and rulings")), h("ul.entries", entries)];
}
