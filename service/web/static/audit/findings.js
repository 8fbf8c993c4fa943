// The server's audit of a game: its findings, and each claim beside the solver's verdict.

import { h } from "../site/dom.js";
import { nameAt } from "../site/names.js";
import { badge, empty, prose } from "../site/parts.js";
import { count, figure, phrase } from "../site/words.js";
import { eventLink } from "./verdict.js";

/** Nothing after the event `upTo` is shown. Rulings have their own list, with their reasons. */
export function drawFindings({ log, playhead, pack }, audit, upTo) {
  const findings = audit.findings.filter(
    ({ kind, seq }) => kind !== "ruling" && (seq ?? 0) <= upTo,
  );
  const claims = audit.claims.filter(({ seq }) => seq <= upTo);
  function entry({ seq, deal }, label, words) {
    const place = deal ? `Deal ${deal}, event ${seq}` : `Event ${seq}`;
    const link = seq && eventLink(seq, () => playhead.goTo(seq), place);
    return h("li", h(".row", label, link), h("p", words));
  }
  const finding = (one) =>
    entry(one, badge(phrase(one.kind), "warn"), named(one.detail, log.head, pack));
  const claim = (one) => entry(one, badge(`Claim ${one.outcome}`), claimWords(one, log.head));
  const { fault } = audit.verification;
  const none = upTo < audit.seq ? "None up to here." : "None.";
  return [
    h("h3", "Findings"),
    fault &&
      h(
        "p.refusal",
        `The server's own check of the ${fault.check} fails at event ${fault.seq}. `,
        prose(fault.detail),
      ),
    findings.length ? h("ul.entries", findings.map(finding)) : empty(none),
    claims.length > 0 && [h("h3", "Claims"), h("ul.entries", claims.map(claim))],
  ];
}

/** The API writes "seat 2" and "QS", where these pages have a name and a card. */
function named(detail, view, pack) {
  return detail.split(/\b([Ss]eat \d|[2-9TJQKA][SHDC])\b/).map((part, n) => {
    if (n % 2 === 0) return prose(part);
    return part.length === 2 ? pack.mention(part) : nameAt(view, Number(part.at(-1)));
  });
}

function claimWords(claim, view) {
  const { seat, tricks, points, best_tricks: bestTricks, best_points: bestPoints } = claim;
  const best = [
    bestTricks !== null && count(bestTricks, "trick"),
    bestPoints !== null && `a score of ${figure(bestPoints)}`,
  ].filter(Boolean);
  const agrees = (bestTricks ?? tricks) === tricks && (bestPoints ?? points) === points;
  const solved = agrees ? "Best play agrees." : `Best play gives ${best.join(" and ")}.`;
  return [
    nameAt(view, seat),
    ` claimed ${count(tricks, "more trick")}, for a score of ${figure(points)}. `,
    h("b", best.length ? solved : "Not solved."),
  ];
}
