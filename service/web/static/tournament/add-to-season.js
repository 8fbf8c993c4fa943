// A season is public, so a private tournament joins one only when its organiser says so.

import { Problem, put, url } from "../site/api.js";
import { h } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { t } from "../site/language.js";
import { checkbox } from "../site/parts.js";

/** @param {string} path The tournament's, under the season's. */
export async function addToSeason(path) {
  try {
    return await put(path);
  } catch (problem) {
    if (!(problem instanceof Problem) || problem.reason !== "publishes_names") throw problem;
  }
  const words = t(
    "This tournament is private, but anyone can see a season. If you add it, its players' names and points become public.",
  );
  const body = [h("p", words), checkbox(t("Make their names and points public"), { required: true })];
  if (await ask(t("Add a private tournament?"), body, t("Add"))) {
    return put(url(path, { publish_names: true }));
  }
  throw new Problem(400, { code: "invalid_request", detail: t("The tournament was not added.") });
}
