// Erasing one's own account.

import { Problem, get, remove } from "../site/api.js";
import { h, leaveFor } from "../site/dom.js";
import { leaveAfter } from "../site/farewell.js";
import { ask } from "../site/forms.js";
import { t } from "../site/language.js";
import { gamesWithUnsentSlips } from "../site/leftovers.js";
import { checkbox, panel } from "../site/parts.js";
import { SIGNED_OUT } from "../site/session.js";

/** @import { Me } from "triomphe-api" */

/** @param {Me} account */
export function erasePanel(account) {
  const onclick = () => askToErase(account);
  return panel(
    t("Leaving for good"),
    h("p", t("Your name and your words are removed from this site. You are asked first.")),
    h(".row", h("button", { onclick }, t("Erase my account"))),
  );
}

/** @param {Me} account */
function askToErase({ id, name }) {
  const goes = [
    t("Your name, your password and your place on the leaderboards"),
    t("Every signed-in device, bot and app"),
    t("Your notes, what you wrote in disputes, your guests' names and your imports' reports"),
    t("Your seats and tournament entries. You lose any game that you are playing"),
    gamesWithUnsentSlips(id).length > 0 && t("Scores that this device has not sent"),
  ];
  const stays = [
    t("Your games and results, shown as those of “Erased player”"),
    t("Tournaments and seasons that you made"),
    t("Copies that others have saved, and this site's backups while they are kept"),
  ];
  const sure = t("Erase {name}. I know that this cannot be undone.", { name: h("bdi", name) });
  const body = [
    list(t("What goes"), goes),
    list(t("What stays"), stays),
    checkbox(sure, { required: true }),
  ];
  /** @type {() => any} */
  const submit = () => leaveAfter(() => erase(id), "erased").then(() => leaveFor("/"));
  return ask(t("Erase your account?"), h(".stack.erasing", body), t("Erase it"), submit);
}

/** @param {unknown} title @param {unknown[]} items */
function list(title, items) {
  const points = items.map((item) => item && h("li", item));
  return h("div", h("h3", title), h("ul.points", points));
}

/** @param {string} player */
async function erase(player) {
  try {
    await remove("/v1/me");
  } catch (problem) {
    if (!(problem instanceof Problem) || problem.code !== "unauthenticated") throw problem;
    // Either an earlier attempt worked and its reply was lost, or the device had been signed out.
    if (await exists(player)) throw new Problem(401, { code: problem.code, detail: SIGNED_OUT });
  }
}

/** @param {string} player */
async function exists(player) {
  try {
    return Boolean(await get(`/v1/players/${player}`));
  } catch (problem) {
    if (problem instanceof Problem && problem.code === "not_found") return false;
    throw problem;
  }
}
