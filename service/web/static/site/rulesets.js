// The games that this server knows, fetched once.

import { getAll } from "./api.js";
import { language } from "./language.js";

let fetched;

/** A Map from key to ruleset, in the server's order. */
export function rulesets() {
  fetched ??= getAll("/v1/rulesets", { lang: language }).then(
    (all) => new Map(all.map((one) => [one.key, one])),
  );
  return fetched;
}

export function rulesetChoices(known) {
  return [...known.values()].map(({ key, name }) => [key, name]);
}
