// The forms of someone who is not signed in.

import { h } from "../site/dom.js";
import { form } from "../site/forms.js";
import { nameField, register, signIn, startSession } from "../site/joining.js";
import { t } from "../site/language.js";
import { field, panel } from "../site/parts.js";
import { newPasswordField, presentPasswordField } from "./password.js";

export function entrance(onSignedIn) {
  const then = (step) => async (data) => {
    await step(data);
    onSignedIn();
  };
  const withPassword = (data) =>
    startSession({ name: data.get("name"), password: data.get("password") });
  const name = h("input", { name: "name", required: true, dir: "auto", autocomplete: "username" });
  const token = h("input", {
    name: "token",
    type: "password",
    required: true,
    autocomplete: "off",
  });
  const optional = newPasswordField(t("Choose a password"), {
    required: false,
    hint: t("Optional. With one you can sign in on any device."),
  });
  return h(
    ".stack",
    panel(
      t("Been here before"),
      form(
        [field(t("Name"), name), presentPasswordField(t("Password"), "password")],
        h("button.primary", t("Sign in")),
        then(withPassword),
      ),
      h(
        "details",
        h("summary", t("No password?")),
        h(
          ".stack",
          h(
            "p",
            t(
              "Get a sign-in link from a device where you are signed in, or from your organiser. A token that you saved works too.",
            ),
          ),
          form(field(t("Your token"), token), h("button", t("Use this token")), then(signIn)),
        ),
      ),
    ),
    panel(t("New here"), form([nameField(), optional], h("button", t("Join")), then(register))),
  );
}
