// The server's audit of a game: its findings, and each claim beside the solver's verdict.

import { h } from "../site/dom.js";
import { badge, empty, prose } from "../site/parts.js";
import { count, phrase } from "../site/words.js";
import { eventLink } from "./verdict.js";

/** Nothing after the event `upTo` is shown. */
export function drawFindings(audit, upTo, goTo) {
  const findings = audit.findings.filter(({ seq }) => seq <= upTo);
  const claims = audit.claims.filter(({ seq }) => seq <= upTo);
  const entry = ({ seq, deal }, label, words) =>
    h("li", h(".row", label, eventLink(seq, goTo, deal ? `Deal ${deal}, event ${seq}` : `Event ${seq}`)), h("p", words));
  const finding = (one) => entry(one, badge(phrase(one.kind), "warn"), prose(one.detail));
  const claim = (one) => entry(one, badge("Claim"), bestPlay(one));
  const none = upTo < audit.seq ? "None up to here." : "None. The server redid every shuffle and every action.";
  return [
    h("h3", "Findings"),
    findings.length ? h("ul.entries", findings.map(finding)) : empty(none),
    claims.length > 0 && [h("h3", "Claims"), h("ul.entries", claims.map(claim))],
  ];
}

export function bestPlay({ claimed, best_play: best }) {
  const verdict = best === null ? "Not solved" : best === claimed ? "Best play agrees" : `Best play gives ${best}`;
  return `${count(claimed, "trick")} claimed. ${verdict}.`;
}
