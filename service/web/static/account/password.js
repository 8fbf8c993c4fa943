// Setting and changing a password.

import { put } from "../site/api.js";
import { h } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { t } from "../site/language.js";
import { field } from "../site/parts.js";

const INPUT = { type: "password", maxlength: 256, required: true };

export function newPasswordField(label, { required = true, hint = "" } = {}) {
  const rules = { name: "password", minlength: 8, autocomplete: "new-password", required };
  return field(label, h("input", { ...INPUT, ...rules }), `${hint} ${t("At least 8 characters.")}`);
}

export function presentPasswordField(label, name) {
  return field(label, h("input", { ...INPUT, name, autocomplete: "current-password" }));
}

export async function savePassword(data) {
  const current = data.get("current") ?? undefined;
  await put("/v1/me/password", { password: data.get("password"), current });
  return true;
}

/** Resolves with true once it is saved. */
export function askForPassword(account) {
  if (!account.has_password) {
    return ask(t("Set a password"), newPasswordField(t("New password")), t("Save"), savePassword);
  }
  const body = [
    presentPasswordField(t("Present password"), "current"),
    newPasswordField(t("New password")),
    h("p.quiet", t("Your other devices will be signed out. Apps and bots stay connected.")),
  ];
  return ask(t("Change your password"), body, t("Save"), savePassword);
}
