// The outcome of the checks that the browser made.

import { h } from "../site/dom.js";
import { t } from "../site/language.js";

/** `sound` is the headline if every check holds. `goTo(seq)` shows an event, where the page can. */
export function drawVerdict(checks, sound, goTo) {
  const holds = checks.every((check) => check.holds);
  const unsound = checks.every((check) => check.holds || check.foreign)
    ? t("Unaltered, but signed by someone else")
    : t("This record does not verify");
  const line = (check) =>
    h(
      "li",
      { "data-holds": String(check.holds) },
      h(
        "span.mark",
        { role: "img", "aria-label": check.holds ? t("Holds") : t("Fails") },
        check.holds ? "✓" : "✕",
      ),
      h(
        "span",
        h("b", check.name, ". "),
        check.detail,
        " ",
        check.seq && goTo && eventLink(check.seq, goTo),
      ),
    );
  return h(
    ".verdict",
    { role: "status", "data-holds": String(holds) },
    h("strong", holds ? sound : unsound),
    h("ul", checks.map(line)),
  );
}

export function eventLink(seq, goTo, label = t("Show it")) {
  return h("button.link", { onclick: () => goTo(seq) }, label);
}
