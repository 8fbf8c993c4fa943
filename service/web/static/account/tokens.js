// What to call a device, an app or a bot, and which of them stop when something else is ended.

import { getAll, remove } from "../site/api.js";
import { h } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { t } from "../site/language.js";

/** @import { Token } from "triomphe-api" */

/** @param {Token} token */
export const isDevice = (token) => token.scopes.includes("account");

/** @param {Token} token */
export function titleOf({ origin, label }) {
  return (
    origin?.replace("https://", "") ??
    (label === "first" ? t("Where you joined") : label || t("Unnamed"))
  );
}

/** For the form in which a password is set. It is empty if that stops nothing. */
export async function stoppedByPassword() {
  const stopped = await tokensThat((token) => Boolean(token.ends_with_password));
  return stoppedList(t("Saving a password stops these:"), stopped);
}

/**
 * Signs another device out, or ends a bot or an app. It asks first if more than that would stop.
 * @param {Token} token
 * @param {string} label The words of the button that was pressed.
 */
export async function endToken(token, label) {
  const stopped = await tokensThat(
    ({ id, ends_with: endsWith }) => id !== token.id && Boolean(endsWith?.includes(token.id)),
  );
  /** @type {() => any} */
  const end = () => removeIfThere(`/v1/me/tokens/${token.id}`);
  if (!stopped.length) return end();
  const lead = t("These were set up from {name}, so they stop too:", {
    name: h("b", h("bdi", titleOf(token))),
  });
  return ask(t("More than this will stop"), stoppedList(lead, stopped), label, end);
}

/**
 * A retry after a lost reply finds the thing gone, which is what was wanted.
 * @param {string} path
 */
export function removeIfThere(path) {
  return remove(path).catch((problem) => {
    if (problem.code !== "not_found") throw problem;
  });
}

/** @param {(token: Token) => boolean} isWanted @returns {Promise<Token[]>} */
async function tokensThat(isWanted) {
  return (await getAll("/v1/me/tokens")).filter(isWanted);
}

/** @param {unknown} lead @param {Token[]} tokens */
function stoppedList(lead, tokens) {
  const items = tokens.map((token) => h("li", described(token)));
  return (
    tokens.length > 0 &&
    h(
      ".warning",
      h("p", lead),
      h("ul.points", items),
      h("p", t("Any site that they set up to be told of your games is no longer told.")),
    )
  );
}

/** @param {Token} token */
function described(token) {
  const name = h("bdi", titleOf(token));
  if (token.kind === "app") return t("The app {name}", { name });
  return isDevice(token) ? t("The device “{name}”", { name }) : t("The bot “{name}”", { name });
}
