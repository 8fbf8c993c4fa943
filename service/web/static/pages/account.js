// Signing in and out. An account is a name and a token; there is no password.

import { post } from "../site/api.js";
import { h } from "../site/dom.js";
import { ask, form } from "../site/forms.js";
import { nameField, register, signIn } from "../site/joining.js";
import { copyable, field, heading, panel } from "../site/parts.js";
import { me, setAccount } from "../site/session.js";

export function draw(_, query) {
  return h(".narrow", me() ? signedIn(me()) : signedOut(query.get("back")));
}

function signedOut(back) {
  const then = (step) => async (data) => {
    await step(data);
    location.assign(ownAddress(back));
  };
  const token = h("input", {
    name: "token",
    type: "password",
    required: true,
    autocomplete: "current-password",
  });
  return [
    heading("Sign in"),
    h(
      ".stack",
      panel("New here", form(nameField(), h("button.primary", "Join"), then(register))),
      panel(
        "Been here before",
        form(
          field("Your token", token, "From your account page, or from an organiser."),
          h("button", "Sign in"),
          then(signIn),
        ),
      ),
    ),
  ];
}

/** Anyone can write a link with `back` in it, so it must not lead off this site. */
function ownAddress(back) {
  const target =
    URL.canParse(back ?? "/", location.origin) && new URL(back ?? "/", location.origin);
  return target.origin === location.origin ? target.href : "/";
}

function signedIn({ id, name, token }) {
  const showToken = () =>
    ask("Your token", copyable("Token", token, "Whoever has it can act as you."));
  async function botToken() {
    const made = await post("/v1/me/tokens", { label: "made on the web", scopes: ["play"] });
    ask(
      "A token for a bot",
      copyable("Token", made.token, "It can read and play. It is shown only this once."),
    );
  }
  async function signOut() {
    const warning = [
      h("p", "Without your token there is no way back into this account."),
      copyable("Token", token),
    ];
    if (!(await ask("Sign out", warning, "Sign out"))) return;
    setAccount(null);
    location.assign("/");
  }
  return [
    heading(name, h("a", { href: `/players/${id}` }, "Your games and ratings")),
    panel(
      "Your token",
      h(
        "p",
        "This browser keeps your token, which is the only key to your account. Save a copy, and use it to sign in on another device.",
      ),
      h(
        ".row",
        h("button.primary", { onclick: showToken }, "Show my token"),
        h("button", { onclick: botToken }, "Make one for a bot"),
        h("button", { onclick: signOut }, "Sign out"),
      ),
    ),
  ];
}
