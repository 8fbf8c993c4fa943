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
        h("summary", t("Forgot your password, or have none?")),
        h(
          ".stack",
          h(
            "p",
            t(
              "If you have forgotten your password, ask an admin of this site. Only an admin can remove it, and give you a link with which you set a new one.",
            ),
          ),
          h(
            "p",
            t(
              "If you are still signed in somewhere, tap your name there and choose “Sign in on another device”. That needs no password. A token that you saved works too.",
            ),
          ),
          h(
            "p",
            t(
              "If an organiser made your account and you never set a password, they can give you a link.",
            ),
          ),
          form(field(t("Your token"), token), h("button", t("Use this token")), then(signIn)),
        ),
      ),
    ),
    panel(t("New here"), form([nameField(), optional], h("button", t("Join")), then(register))),
  );
}
