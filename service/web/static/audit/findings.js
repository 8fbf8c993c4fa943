// The server's audit of a game: its findings, and each claim beside the solver's verdict.

import { showLine } from "../analysis/line.js";
import { h } from "../site/dom.js";
import { t, tn } from "../site/language.js";
import { nameAt } from "../site/names.js";
import { badge, empty, prose } from "../site/parts.js";
import { figure } from "../site/words.js";
import { dealNumber } from "../table/deal-number.js";
import { eventLink } from "./verdict.js";

const KINDS = {
  revoke: t("Revoke"),
  lead_out_of_turn: t("Lead out of turn"),
  claim: t("Claim"),
  unsolved_claim: t("Unsolved claim"),
  timeout: t("Timeout"),
  long_think: t("Long think"),
  unverified: t("Unverified"),
};
const OUTCOMES = {
  accepted: t("Claim accepted"),
  rejected: t("Claim rejected"),
  withdrawn: t("Claim withdrawn"),
  unanswered: t("Claim unanswered"),
};

/** Nothing after the event `upTo` is shown. Rulings have their own list, with their reasons. */
export function drawFindings(viewer, audit, upTo) {
  const { log, playhead, pack, resultOnly } = viewer;
  const listedApart = resultOnly ? ["ruling", "claim", "unsolved_claim"] : ["ruling"];
  const findings = audit.findings.filter(
    ({ kind, seq }) => !listedApart.includes(kind) && (seq ?? 0) <= upTo,
  );
  const claims = audit.claims.filter(({ seq }) => seq <= upTo);
  function entry({ seq, deal }, label, words) {
    const place = deal
      ? t("Deal {deal}, event {seq}", { deal: dealNumber(log.head, deal), seq })
      : t("Event {seq}", { seq });
    const link = seq && eventLink(seq, () => playhead.goTo(seq), place);
    return h("li", h(".row", label, link), h("p", words));
  }
  const finding = (one) =>
    entry(one, badge(one.label ?? KINDS[one.kind], "warn"), named(one.detail, log.head, pack));
  const claim = (one) =>
    entry(one, !resultOnly && badge(OUTCOMES[one.outcome]), claimWords(one, viewer));
  const { fault } = audit.verification;
  const none = upTo < audit.seq ? t("None up to here.") : t("None.");
  return [
    h("h3", t("Findings")),
    fault &&
      h(
        "p.refusal",
        t("The server's own check fails at event {seq}.", { seq: fault.seq }),
        " ",
        prose(fault.detail),
      ),
    findings.length ? h("ul.entries", findings.map(finding)) : empty(none),
    claims.length > 0 && [
      h("h3", resultOnly ? t("The recorded result") : t("Claims")),
      h("ul.entries", claims.map(claim)),
    ],
  ];
}

/** The API writes "seat 2" and "QS", where these pages have a name and a card. */
function named(detail, view, pack) {
  return detail.split(/\b([Ss]eat \d|[2-9TJQKA][SHDC])\b/).map((part, n) => {
    if (n % 2 === 0) return prose(part);
    return part.length === 2 ? pack.mention(part) : nameAt(view, Number(part.at(-1)));
  });
}

function claimWords(claim, viewer) {
  const values = { name: nameAt(viewer.log.head, claim.seat), score: figure(claim.points) };
  const verdict = bestPlay(claim);
  const onclick = () => showLine(viewer, claim, verdict);
  return [
    viewer.resultOnly
      ? t("The record stops before the end, and gives {name} a score of {score}.", values)
      : tn(
          "{name} claimed {n} more trick, for a score of {score}.",
          "{name} claimed {n} more tricks, for a score of {score}.",
          claim.tricks,
          values,
        ),
    " ",
    h("b", verdict),
    claim.line && [" ", h("button.small", { onclick }, t("Show how"))],
  ];
}

function bestPlay({ tricks, points, best_tricks: bestTricks, best_points: bestPoints }) {
  if (bestTricks === tricks && bestPoints === points) return t("Best play agrees.");
  if (bestTricks === null && bestPoints === null) return t("Not solved.");
  if (bestPoints === null) {
    return tn("Best play gives {n} trick.", "Best play gives {n} tricks.", bestTricks);
  }
  const score = figure(bestPoints);
  if (bestTricks === null) return t("Best play gives a score of {score}.", { score });
  return tn(
    "Best play gives {n} trick and a score of {score}.",
    "Best play gives {n} tricks and a score of {score}.",
    bestTricks,
    { score },
  );
}
