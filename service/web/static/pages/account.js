// Signing in and out, and looking after one's account.

import { accessPanels } from "../account/access.js";
import { entrance } from "../account/entrance.js";
import { erasePanel } from "../account/erase.js";
import { linksPanel } from "../account/links.js";
import { askForPassword } from "../account/password.js";
import { askForName, findPlayerPanel } from "../account/profile.js";
import { isUsedHere, signInWithLink } from "../account/sign-in-link.js";
import { signOut } from "../account/sign-out.js";
import { currentAccount } from "../site/api.js";
import { h, redraw } from "../site/dom.js";
import { notify } from "../site/forms.js";
import { t } from "../site/language.js";
import { heading, panel } from "../site/parts.js";
import { me, setAccount } from "../site/session.js";

export async function draw(_, query) {
  const page = h(".narrow");
  const goBack = () => location.assign(ownAddress(query.get("back")));
  async function refresh() {
    const account = await currentAccount();
    const code = new URLSearchParams(location.hash.slice(1)).get("code");
    if (code && account && isUsedHere(code)) {
      dropCode();
      return refresh();
    }
    if (code && account) return redraw(page, anotherAccount(account, refresh));
    if (code) {
      if ((await useLink(code)) && query.has("back")) goBack();
      return refresh();
    }
    redraw(
      page,
      account ? await signedIn(account, refresh) : [heading(t("Sign in")), entrance(goBack)],
    );
  }
  addEventListener("hashchange", refresh);
  await refresh();
  return page;
}

/** Anyone can write a link with `back` in it, so it must not lead off this site. */
function ownAddress(back) {
  const target =
    URL.canParse(back ?? "/", location.origin) && new URL(back ?? "/", location.origin);
  return target.origin === location.origin ? target.href : "/";
}

const dropCode = () => history.replaceState(null, "", location.pathname + location.search);

async function useLink(code) {
  try {
    await signInWithLink(code);
  } catch (problem) {
    if (problem.passing) throw problem; // the code stays in the address, for a reload
    notify(t("That sign-in link has been used, or has expired. Ask for a new one."));
  }
  dropCode();
  return me();
}

/** A link that someone sent must not replace, unasked, the only way into another account. */
function anotherAccount({ name }, refresh) {
  const stay = () => {
    dropCode();
    return refresh();
  };
  return [
    heading(t("Use this sign-in link?")),
    panel(
      null,
      h("p", t("You are already signed in here as {name}.", { name: h("b", h("bdi", name)) })),
      h(
        ".row",
        h("button.primary", { onclick: stay }, t("Stay signed in")),
        h("button", { onclick: () => signOut().then(refresh) }, t("Sign out and use the link")),
      ),
    ),
  ];
}

async function signedIn(account, refresh) {
  const leave = async () => (await signOut()) && location.replace("/");
  const head = heading(
    account.name,
    h("a", { href: `/players/${account.id}` }, t("Your games and ratings")),
    h("button", { onclick: leave }, t("Sign out")),
  );
  if (!account.scopes.includes("account")) {
    return [head, h("p", t("You signed in with a token that cannot change this account."))];
  }
  async function rename() {
    const renamed = await askForName(account);
    if (renamed) setAccount({ ...me(), name: renamed.name });
    await refresh();
  }
  async function setPassword() {
    if (await askForPassword(account)) notify(t("Your password is saved."));
    await refresh();
  }
  const own = panel(
    t("Name and password"),
    !account.has_password &&
      h(
        "p",
        t(
          "You have no password yet. With one you can get back in from any device, even if you lose this one.",
        ),
      ),
    h(
      ".row",
      account.has_password
        ? h("button", { onclick: setPassword }, t("Change password"))
        : h("button.primary", { onclick: setPassword }, t("Set a password")),
      h("button", { onclick: rename }, t("Change name")),
    ),
  );
  const admin = account.role === "admin" && findPlayerPanel();
  const access = await Promise.all([linksPanel(refresh), accessPanels(account, refresh)]);
  return [head, h(".stack", own, admin, access, erasePanel(account))];
}
