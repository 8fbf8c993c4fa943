// A name on an entry list can belong to somebody else who registered it first.

import { Problem, post } from "../site/api.js";
import { h } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { t } from "../site/language.js";
import { checkbox } from "../site/parts.js";

/** @import { EntryListPreview, EntryListReport } from "triomphe-api" */

/**
 * Enters a list. If it has strangers' accounts, the organiser must first say that they are meant.
 * @param {string} path
 * @param {Blob} list
 * @param {boolean} register Whether new names get accounts.
 * @returns {Promise<EntryListReport>}
 */
export async function enterList(path, list, register) {
  try {
    return await post(path, list, { register });
  } catch (problem) {
    if (!(problem instanceof Problem) || problem.reason !== "stranger") throw problem;
  }
  // Asked for again, since a name may have been registered after the organiser's first look.
  /** @type {EntryListPreview} */
  const { rows } = await post(path, list, { preview: true });
  if (await areMeant([...new Set(rows.flatMap((row) => row.strangers ?? []))])) {
    return post(path, list, { register, existing: true });
  }
  const detail = t(
    "Nobody was entered. Untick anyone whose name is a stranger's, and add them under another name, such as with an initial.",
  );
  throw new Problem(409, { code: "name_taken", detail });
}

/** @param {string[]} names */
function areMeant(names) {
  const items = names.map((name) => h("li", h("bdi", name)));
  const body = [
    h("p", t("These names already have accounts, which you did not make and have never entered:")),
    h("ul.points", items),
    h(
      "p",
      t(
        "Each could be a stranger with the same name, who would get the place and see this tournament, even if it is private. Ask your players whether the accounts are theirs.",
      ),
    ),
    checkbox(t("These accounts are those of the people I mean"), { required: true }),
  ];
  return ask(t("Are these your players?"), body, t("Enter them"));
}
