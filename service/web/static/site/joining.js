// Getting an account: a name for a new one, or the token of an old one.

import { Problem, get, post } from "./api.js";
import { h } from "./dom.js";
import { ask } from "./forms.js";
import { field } from "./parts.js";
import { me, setAccount } from "./session.js";

export function nameField() {
  const input = h("input", { name: "name", required: true, dir: "auto", autocomplete: "nickname" });
  return field("Your name", input, "Others see it at the table and on the leaderboards.");
}

export async function register(data) {
  setAccount(await post("/v1/players", { name: data.get("name").trim() }));
  return me();
}

export async function signIn(data) {
  const token = data.get("token").trim();
  if (!/^[!-~]+$/.test(token)) {
    throw new Problem(400, { code: "invalid_request", detail: "That is not a token." });
  }
  setAccount({ ...(await get("/v1/me", {}, { token })), token });
}

/** The account, after asking for a name if there is none. Undefined if the person declines. */
export async function requireAccount() {
  const back = encodeURIComponent(location.pathname + location.search);
  const link = h("a", { href: `/account?back=${back}` }, "Sign in with your token");
  const body = [nameField(), h("p.quiet", "Played here before? ", link, ".")];
  return me() ?? ask("What shall we call you?", body, "Continue", register);
}
