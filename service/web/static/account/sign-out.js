// Signing out revokes this device's token, so no copy of it goes on working.

import { get, getAll, remove } from "../site/api.js";
import { h } from "../site/dom.js";
import { leaveAfter } from "../site/farewell.js";
import { ask } from "../site/forms.js";
import { t } from "../site/language.js";
import { newPasswordField, savePassword } from "./password.js";
import { stoppedByPassword } from "./tokens.js";
import { askAboutUnsentSlips } from "./unsent-slips.js";

/** Resolves with whether the person went through with it. */
export async function signOut() {
  const account = await get("/v1/me");
  if (!(await askAboutUnsentSlips(account.id))) return false;
  if ((await isOnlyWayIn(account)) && !(await warn())) return false;
  await leaveAfter(() =>
    remove(`/v1/me/tokens/${account.token_id}`).catch((problem) => {
      if (problem.code !== "unauthenticated") throw problem; // a retry finds it already revoked
    }),
  );
  return true;
}

async function isOnlyWayIn({ has_password, scopes, token_id }) {
  if (has_password || !scopes.includes("account")) return false;
  // A token that has never been used may be one whose reply was lost.
  const isWayIn = (token) => token.scopes.includes("account") && token.last_used_at;
  return !(await getAll("/v1/me/tokens")).some((token) => token.id !== token_id && isWayIn(token));
}

async function warn() {
  let anyway = false;
  const onclick = ({ target }) => {
    anyway = true;
    target.closest("dialog").close();
  };
  const body = [
    h(
      "p",
      t(
        "This device is the only way into your account, and any token that you copied from it will stop working. Set a password, so that you can come back.",
      ),
    ),
    newPasswordField(t("New password")),
    await stoppedByPassword(),
    h(".row", h("button.link", { type: "button", onclick }, t("Sign out and lose this account"))),
  ];
  return (
    (await ask(t("Before you sign out"), body, t("Save and sign out"), savePassword)) || anyway
  );
}
