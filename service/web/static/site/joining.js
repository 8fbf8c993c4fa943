// Getting into an account: a name for a new one, or the password, link or token of an old one.

import { Problem, get, post, randomHex } from "./api.js";
import { h } from "./dom.js";
import { ask } from "./forms.js";
import { field } from "./parts.js";
import { me, setAccount } from "./session.js";
import { recall, remember } from "./stored.js";
import { t } from "./language.js";

export function nameField() {
  const input = h("input", { name: "name", required: true, dir: "auto", autocomplete: "nickname" });
  return field(t("Your name"), input, t("Others see it at the table and on the leaderboards."));
}

/** The key outlasts the page, so if a reply is lost, any later try gets the account that it made. */
export async function register(data) {
  const key = recall("joining") ?? randomHex();
  remember("joining", key);
  const body = { name: data.get("name").trim(), password: data.get("password") || undefined };
  setAccount(await post("/v1/players", body, {}, { key, token: null }));
  remember("joining", null);
  return me();
}

/** `credentials` are `{ name, password }` or `{ code }`. */
export async function startSession(credentials, key) {
  const body = { ...credentials, label: device() };
  setAccount(await post("/v1/sessions", body, {}, { key, token: null }));
}

function device() {
  const first = (names) => Object.keys(names).find((name) => names[name].test(navigator.userAgent));
  const browser = first({
    Edge: /Edg/,
    Firefox: /Firefox|FxiOS/,
    Chrome: /Chrom|CriOS/,
    Safari: /Safari/,
  });
  const system = first({
    iPhone: /iPhone/,
    iPad: /iPad/,
    Android: /Android/,
    Windows: /Windows/,
    Mac: /Mac/,
    Linux: /Linux/,
  });
  const name = browser ?? t("A browser");
  return system ? t("{browser} on {system}", { browser: name, system }) : name;
}

export async function signIn(data) {
  const token = data.get("token").trim();
  const wrong = new Problem(401, {
    code: "unauthenticated",
    detail: t("That token does not work."),
  });
  if (!/^[!-~]+$/.test(token)) throw wrong;
  try {
    setAccount({ ...(await get("/v1/me", {}, { token })), token });
  } catch (problem) {
    throw problem.code === "unauthenticated" ? wrong : problem;
  }
}

/** The account, after asking for a name if there is none. Undefined if the person declines. */
export async function requireAccount() {
  const back = encodeURIComponent(location.pathname + location.search);
  const link = h("a", { href: `/account?back=${back}` }, t("Sign in"));
  const body = [nameField(), h("p.quiet", t("Played here before? {link}.", { link }))];
  return me() ?? ask(t("What shall we call you?"), body, t("Continue"), register);
}
