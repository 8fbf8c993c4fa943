// An app asks to act for the player. Only its address can be trusted, not the name that it gives.

import { entrance } from "../account/entrance.js";
import { currentAccount, post } from "../site/api.js";
import { h } from "../site/dom.js";
import { form } from "../site/forms.js";
import { t } from "../site/language.js";
import { heading, panel } from "../site/parts.js";

const ABILITIES = {
  read: t("See your name, your games and your cards, and be told when it is your turn"),
  play: t(
    "Play as you: start and join games, play your cards, enter tournaments and open disputes",
  ),
  direct: t("Direct games as you, where you are a director: see every hand and make rulings"),
  organize: t("Run tournaments as you, and manage the accounts that you look after"),
};
const AS_ADMIN = t("Use your powers as an admin, which include getting into any player's account");
const ASKED = ["client_id", "redirect_uri", "state", "code_challenge", "code_challenge_method"];

export async function draw(_, query) {
  const [request, account] = await Promise.all([explained(), currentAccount()]);
  if (request.fault) return h(".narrow", faulty(request));
  if (!account) {
    const lead = t("{app} wants to use your account. You will be asked first.", {
      app: appOf(request),
    });
    return h(
      ".narrow",
      heading(t("Sign in"), lead),
      entrance(() => location.reload()),
    );
  }
  async function allow() {
    const asked = Object.fromEntries(ASKED.map((name) => [name, query.get(name)]));
    const scope = request.scopes.join(" ");
    location.replace((await post("/v1/me/authorizations", { ...asked, scope })).redirect);
  }
  const abilities = request.scopes.map((scope) => ABILITIES[scope]);
  if (account.role === "admin" && request.scopes.includes("organize")) abilities.push(AS_ADMIN);
  const body = [
    h(
      "p",
      t("{app} wants to use your account, {name}. It will be able to:", {
        app: appOf(request),
        name: h("b", h("bdi", account.name)),
      }),
    ),
    h(
      "ul",
      abilities.map((ability) => h("li", ability)),
    ),
    h(
      "p.quiet",
      t(
        "It calls itself “{name}”, but any app can take any name. Allow it only if you trust the address above.",
        { name: h("bdi", query.get("client_id")) },
      ),
    ),
    h(
      "p.quiet",
      t("It never sees your password. This lasts 90 days, or until you disconnect it on {page}.", {
        page: h("a", { href: "/account" }, t("your account page")),
      }),
    ),
  ];
  const buttons = [
    h("button.primary", t("Allow")),
    h("button", { type: "button", onclick: () => location.replace(request.refusal) }, t("Deny")),
  ];
  return h(".narrow", heading(t("Allow this app?")), panel(null, form(body, buttons, allow)));
}

async function explained() {
  const reply = await fetch("/oauth/request", { method: "POST", body: location.search.slice(1) });
  const answer = await reply.json();
  return reply.ok ? answer : { fault: answer.error_description ?? answer.detail };
}

function appOf({ origin }) {
  const isLocal = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:|$)/.test(origin);
  const address = h("b.origin", { dir: "ltr" }, origin);
  const isApp = isLocal || origin.endsWith(":");
  return isApp
    ? t("An app on this device, at {address}", { address })
    : t("The site {address}", { address });
}

function faulty({ fault, origin, refusal }) {
  return [
    heading(t("This app's request is faulty"), t("It has been given nothing.")),
    panel(
      null,
      h("p", t("For whoever wrote the app: {fault}", { fault: h("bdi", fault) })),
      refusal && h(".row", h("a.button", { href: refusal }, t("Go back to {origin}", { origin }))),
    ),
  ];
}
