// An admin's help for a player who has forgotten their password, or lost a device.

import { post, remove } from "../site/api.js";
import { h } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { t } from "../site/language.js";

/** @import { Account } from "triomphe-api" */

/** @param {Account} account */
export const resetLabel = (account) =>
  account.has_password ? t("Remove a forgotten password") : t("Sign out a lost device");

/**
 * Resolves with true once it is done.
 * @param {Account} account
 */
export function askToReset(account) {
  const name = h("b", h("bdi", account.name));
  const body = [
    h("p", t("This signs {name} out of every device, and stops their bots and apps.", { name })),
    h("p", t("Next you get a sign-in link to give them. With it they can set a new password.")),
    h("p.quiet", t("Make sure that it is really they who ask: the link opens their account.")),
  ];
  const confirm = account.has_password ? t("Remove it") : t("Sign them out");
  /** @type {() => any} */
  const submit = () => reset(`/v1/players/${account.id}`);
  return ask(resetLabel(account), body, confirm, submit);
}

/** @param {string} path The player's. */
async function reset(path) {
  // An admin who plays against them is refused a link, and must learn that before locking them out.
  // The reset cancels this one.
  await post(`${path}/sign-in-links`);
  await remove(`${path}/password`);
  return true;
}
