// Setting and changing a password.

import { put } from "../site/api.js";
import { h } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { field } from "../site/parts.js";

const INPUT = { type: "password", maxlength: 256, required: true };

export function newPasswordField(label, { required = true, hint = "" } = {}) {
  const rules = { name: "password", minlength: 8, autocomplete: "new-password", required };
  return field(label, h("input", { ...INPUT, ...rules }), `${hint} At least 8 characters.`);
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
    return ask("Set a password", newPasswordField("New password"), "Save", savePassword);
  }
  const body = [
    presentPasswordField("Present password", "current"),
    newPasswordField("New password"),
    h("p.quiet", "Your other devices will be signed out. Apps and bots stay connected."),
  ];
  return ask("Change your password", body, "Save", savePassword);
}
