// An app asks to act for the player. Only its address can be trusted, not the name that it gives.

import { entrance } from "../account/entrance.js";
import { currentAccount, post } from "../site/api.js";
import { h } from "../site/dom.js";
import { form } from "../site/forms.js";
import { heading, panel } from "../site/parts.js";

const ABILITIES = {
  read: "See your name, your games and your cards, and be told when it is your turn",
  play: "Play as you: start and join games, play your cards, enter tournaments and open disputes",
  direct: "Direct games as you, where you are a director: see every hand and make rulings",
  organize: "Run tournaments as you, and manage the accounts that you look after",
};
const AS_ADMIN = "Use your powers as an admin, which include getting into any player's account";
const ASKED = ["client_id", "redirect_uri", "state", "code_challenge", "code_challenge_method"];

export async function draw(_, query) {
  const [request, account] = await Promise.all([explained(), currentAccount()]);
  if (request.fault) return h(".narrow", faulty(request));
  if (!account) {
    const lead = [appOf(request), " wants to use your account. You will be asked first."];
    return h(
      ".narrow",
      heading("Sign in", lead),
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
      appOf(request),
      " wants to use your account, ",
      h("b", h("bdi", account.name)),
      ". It will be able to:",
    ),
    h(
      "ul",
      abilities.map((ability) => h("li", ability)),
    ),
    h(
      "p.quiet",
      "It calls itself “",
      h("bdi", query.get("client_id")),
      "”, but any app can take any name. Allow it only if you trust the address above.",
    ),
    h(
      "p.quiet",
      "It never sees your password. This lasts 90 days, or until you disconnect it on ",
      h("a", { href: "/account" }, "your account page"),
      ".",
    ),
  ];
  const buttons = [
    h("button.primary", "Allow"),
    h("button", { type: "button", onclick: () => location.replace(request.refusal) }, "Deny"),
  ];
  return h(".narrow", heading("Allow this app?"), panel(null, form(body, buttons, allow)));
}

async function explained() {
  const reply = await fetch("/oauth/request", { method: "POST", body: location.search.slice(1) });
  const answer = await reply.json();
  return reply.ok ? answer : { fault: answer.error_description ?? answer.detail };
}

function appOf({ origin }) {
  const isLocal = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:|$)/.test(origin);
  const kind = isLocal || origin.endsWith(":") ? "An app on this device, at " : "The site ";
  return [kind, h("b.origin", { dir: "ltr" }, origin)];
}

function faulty({ fault, origin, refusal }) {
  return [
    heading("This app's request is faulty", "It has been given nothing."),
    panel(
      null,
      h("p", "For whoever wrote the app: ", fault),
      refusal && h(".row", h("a.button", { href: refusal }, `Go back to ${origin}`)),
    ),
  ];
}
