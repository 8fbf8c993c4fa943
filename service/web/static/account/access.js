// What can act for a player: devices, apps, tokens and webhooks, each with a way to end it.

import { getAll, post } from "../site/api.js";
import { h, separated } from "../site/dom.js";
import { ask } from "../site/forms.js";
import { language, t } from "../site/language.js";
import { badge, copyable, empty, field, panel } from "../site/parts.js";
import { ago, day } from "../site/words.js";
import { askForLink } from "./profile.js";
import { endToken, isDevice, removeIfThere, titleOf } from "./tokens.js";

const ABILITIES = { play: t("play"), direct: t("direct games"), organize: t("run tournaments") };

export async function accessPanels(account, refresh) {
  const [tokens, hooks] = await Promise.all(
    ["tokens", "webhooks"].map((part) => getAll(`/v1/me/${part}`)),
  );
  const ending = (label, title, end) => {
    const onclick = async () => {
      await end();
      await refresh();
    };
    return h("button.small", { onclick, "aria-label": `${label}: ${title}` }, label);
  };
  const row = (label) => (token) => {
    const title = titleOf(token);
    const isHere = token.id === account.token_id;
    const end = isHere
      ? badge(t("This device"), "good")
      : ending(label, title, () => endToken(token, label));
    return line(title, notesOn(token), end);
  };
  const hookRow = ({ id, url, disabled_at }) => {
    const site = new URL(url).host;
    const note = disabled_at
      ? t("Switched off {disabled_at}, as it stopped answering", { disabled_at: day(disabled_at) })
      : t("On");
    const end = () => removeIfThere(`/v1/me/webhooks/${id}`);
    return line(site, [note], ending(t("Remove"), site, end));
  };
  const action = (label, act) =>
    h(".row", h("button", { onclick: () => act().then(refresh) }, label));
  const apps = tokens.filter((token) => token.kind === "app");
  const bots = tokens.filter((token) => token.kind !== "app" && !isDevice(token));
  return [
    panel(
      t("Devices"),
      tokens.filter(isDevice).map(row(t("Sign out"))),
      action(t("Sign in on another device"), () => askForLink(account)),
    ),
    panel(
      t("Connected apps"),
      apps.length ? apps.map(row(t("Disconnect"))) : empty(t("None yet.")),
    ),
    panel(t("Bots"), bots.map(row(t("Revoke"))), action(t("Make a token for a bot"), askForToken)),
    hooks.length > 0 && panel(t("Sites that are told of your games"), hooks.map(hookRow)),
  ];
}

function notesOn(token) {
  const abilities = [t("read"), ...token.scopes.map((scope) => ABILITIES[scope]).filter(Boolean)];
  const maker = token.made_by && h("bdi", token.made_by.name ?? t("Erased player"));
  return [
    maker &&
      (token.kind === "device"
        ? t("Signed in with a link or password from {name}", { name: maker })
        : t("Held by {name}", { name: maker })),
    token.client && t("Calls itself {name}", { name: h("bdi", token.client) }),
    !isDevice(token) &&
      t("May {abilities}", {
        abilities: new Intl.ListFormat(language === "en" ? "en-GB" : language).format(abilities),
      }),
    token.last_used_at
      ? t("Last used {last_used_at}", { last_used_at: ago(token.last_used_at) })
      : t("Added {created_at}", { created_at: day(token.created_at) }),
    token.expires_at && t("Until {expires_at}", { expires_at: day(token.expires_at) }),
  ];
}

export function line(title, notes, end) {
  return h(".access", h("div", h("b", h("bdi", title)), h("small", separated(notes))), end);
}

async function askForToken() {
  const name = h("input", { name: "label", required: true, maxlength: 100, dir: "auto" });
  const made = await ask(
    t("A token for a bot"),
    field(t("What is it for?"), name),
    t("Make it"),
    (data) => post("/v1/me/tokens", { label: data.get("label"), scopes: ["play"] }),
  );
  const hint = t("It can read and play as you. It is shown only this once.");
  if (made) await ask(t("The bot's token"), copyable(t("Token"), made.token, hint));
}
