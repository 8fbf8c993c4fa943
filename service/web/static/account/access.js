// What can act for a player: devices, apps, tokens and webhooks, each with a way to end it.

import { getAll, post, remove } from "../site/api.js";
import { h, separated } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { badge, copyable, empty, field, panel } from "../site/parts.js";
import { ago, day } from "../site/words.js";
import { askForLink } from "./profile.js";

const ABILITIES = { play: "play", direct: "direct games", organize: "run tournaments" };

export async function accessPanels(account, refresh) {
  const [tokens, hooks] = await Promise.all(
    ["tokens", "webhooks"].map((part) => getAll(`/v1/me/${part}`)),
  );
  const ending = (label, title, path) => {
    const onclick = async () => {
      await remove(path);
      await refresh();
    };
    return h("button.small", { onclick, "aria-label": `${label}: ${title}` }, label);
  };
  const row = (label) => (token) => {
    const title = titleOf(token);
    const isHere = token.id === account.token_id;
    const end = isHere
      ? badge("This device", "good")
      : ending(label, title, `/v1/me/tokens/${token.id}`);
    return line(title, notesOn(token), end);
  };
  const hookRow = ({ id, url, disabled_at }) => {
    const site = new URL(url).host;
    const note = disabled_at ? `Switched off ${day(disabled_at)}, as it stopped answering` : "On";
    return line(site, [note], ending("Remove", site, `/v1/me/webhooks/${id}`));
  };
  const action = (label, act) =>
    h(".row", h("button", { onclick: () => act().then(refresh) }, label));
  const apps = tokens.filter((token) => token.kind === "app");
  const bots = tokens.filter((token) => token.kind !== "app" && !isDevice(token));
  return [
    panel(
      "Devices",
      tokens.filter(isDevice).map(row("Sign out")),
      action("Sign in on another device", () => askForLink(account)),
    ),
    panel("Connected apps", apps.length ? apps.map(row("Disconnect")) : empty("None yet.")),
    panel("Bots", bots.map(row("Revoke")), action("Make a token for a bot", askForToken)),
    hooks.length > 0 && panel("Sites that are told of your games", hooks.map(hookRow)),
  ];
}

const isDevice = (token) => token.scopes.includes("account");

function titleOf({ origin, label }) {
  return origin?.replace("https://", "") ?? (label === "first" ? "Where you joined" : label || "Unnamed");
}

function notesOn(token) {
  const abilities = ["read", ...token.scopes.map((scope) => ABILITIES[scope]).filter(Boolean)];
  return [
    token.client && ["Calls itself ", h("bdi", token.client)],
    !isDevice(token) && `May ${new Intl.ListFormat("en-GB").format(abilities)}`,
    token.last_used_at ? `Last used ${ago(token.last_used_at)}` : `Added ${day(token.created_at)}`,
    token.expires_at && `Until ${day(token.expires_at)}`,
  ];
}

function line(title, notes, end) {
  return h(".access", h("div", h("b", h("bdi", title)), h("small", separated(notes))), end);
}

async function askForToken() {
  const name = h("input", { name: "label", required: true, maxlength: 100, dir: "auto" });
  const made = await ask("A token for a bot", field("What is it for?", name), "Make it", (data) =>
    post("/v1/me/tokens", { label: data.get("label"), scopes: ["play"] }),
  );
  const hint = "It can read and play as you. It is shown only this once.";
  if (made) await ask("The bot's token", copyable("Token", made.token, hint));
}
