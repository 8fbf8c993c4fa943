// What a player, or an admin, can do to an account.

import { currentAccount, get, patch, post, put } from "../site/api.js";
import { h, redraw } from "../site/dom.js";
import { ask, form, notify } from "../site/forms.js";
import { t } from "../site/language.js";
import { copyable, field, panel } from "../site/parts.js";
import { qrCode } from "../site/qr.js";
import { me } from "../site/session.js";
import { askToReset, resetLabel } from "./reset.js";

const ROLES = { player: t("a player"), organizer: t("an organiser"), admin: t("an admin") };

/** Resolves with the renamed account. */
export function askForName({ id, name }) {
  const input = h("input", {
    name: "name",
    value: name,
    required: true,
    maxlength: 64,
    dir: "auto",
  });
  return ask(t("Change the name"), field(t("New name"), input), t("Save"), (data) =>
    patch(`/v1/players/${id}`, { name: data.get("name") }),
  );
}

export async function askForLink({ id, name }) {
  const link = await post(`/v1/players/${id}/sign-in-links`);
  const until = new Date(link.expires_at).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  await ask(t("Sign in on another device"), [
    h(
      "p",
      id === me()?.id
        ? t("Scan this with the other device, or open the link there.")
        : t("Let only {name} scan this. It works once.", { name: h("bdi", name) }),
    ),
    qrCode(link.qr, t("QR code of the sign-in link")),
    copyable(
      t("Link"),
      link.url,
      t("It works once, until {until}. Whoever opens it is signed in.", { until }),
    ),
  ]);
}

/** For an admin, on another player's page. */
export async function adminPanel(id) {
  const own = me() && me().id !== id && (await currentAccount());
  if (own?.role !== "admin" || !own.scopes.includes("organize")) return null;
  const element = h(".stack");
  const path = `/v1/players/${id}`;
  async function show() {
    const account = await get(`${path}/account`);
    const button = (label, act) => h("button", { onclick: () => act().then(show) }, label);
    const setRole = (role) => () => put(`${path}/role`, { role });
    const rename = async () => (await askForName(account)) && location.reload();
    async function reset() {
      if (!(await askToReset(account))) return;
      await show();
      await askForLink(account);
    }
    redraw(
      element,
      h(
        "p",
        { role: "status" },
        t("{name} is {role}.", { name: h("bdi", account.name), role: ROLES[account.role] }),
      ),
      h(
        ".row",
        account.role === "player" && button(t("Make an organiser"), setRole("organizer")),
        account.role === "organizer" && button(t("Make an ordinary player"), setRole("player")),
        button(t("Change name"), rename),
        button(t("Make a sign-in link"), () => askForLink(account)),
        button(resetLabel(account), reset),
      ),
    );
  }
  await show();
  return panel(t("For admins"), element);
}

export function findPlayerPanel() {
  async function find(data) {
    const [found] = (await get("/v1/players", { name: data.get("name") })).items;
    if (found) location.assign(`/players/${found.id}`);
    else notify(t("Nobody has that name. Give the whole of it."));
  }
  const name = h("input", { name: "name", required: true, maxlength: 64, dir: "auto" });
  const hint = t("On their page you can make them an organiser, or help them to sign in.");
  return panel(
    t("For admins"),
    form(field(t("Player's name"), name, hint), h("button", t("Find")), find),
  );
}
