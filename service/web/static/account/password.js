// Setting and changing a password.

import { put } from "../site/api.js";
import { h } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { t } from "../site/language.js";
import { field } from "../site/parts.js";
import { stoppedByPassword } from "./tokens.js";

const INPUT = { type: "password", maxlength: 256, required: true };

export function newPasswordField(label, { required = true, hint = "" } = {}) {
  const rules = { name: "password", minlength: 8, autocomplete: "new-password", required };
  return field(label, h("input", { ...INPUT, ...rules }), `${hint} ${t("At least 8 characters.")}`);
}

export function presentPasswordField(label, name, hint) {
  return field(label, h("input", { ...INPUT, name, autocomplete: "current-password" }), hint);
}

export async function savePassword(data) {
  const current = data.get("current") ?? undefined;
  await put("/v1/me/password", { password: data.get("password"), current });
  return true;
}

/** Resolves with true once it is saved. */
export async function askForPassword(account) {
  const body = [newPasswordField(t("New password")), await stoppedByPassword()];
  if (!account.has_password) return ask(t("Set a password"), body, t("Save"), savePassword);
  const hint = t("If you have forgotten it, ask an admin of this site.");
  const present = presentPasswordField(t("Present password"), "current", hint);
  return ask(t("Change your password"), [present, body], t("Save"), savePassword);
}
