// Who is signed in.

import { recall, remember } from "./stored.js";
import { t } from "./language.js";
import { forgetPlayer, gamesWithUnsentSlips } from "./leftovers.js";

/** Any site may frame the embedded viewer, so it is always a visitor with no account. */
export const embedded = location.pathname.startsWith("/embed/");

export const SIGNED_OUT = t("You have been signed out on this device. Sign in again to play.");

let drawnFor = me()?.id;

/** `{ id, name, token }`, or null. */
export function me() {
  return embedded ? null : recall("account");
}

export function setAccount(account) {
  if (account?.id !== me()?.id) forgetPlayer();
  remember("account", account && { id: account.id, name: account.name, token: account.token });
  drawnFor = me()?.id;
  dispatchEvent(new Event("accountchange"));
}

/** The server no longer takes this device's token. */
export function loseAccount() {
  const hadUnsentSlip = gamesWithUnsentSlips(me()?.id).length > 0;
  setAccount(null);
  dispatchEvent(new CustomEvent("accountlost", { detail: { hadUnsentSlip } }));
}

// Another tab, or a page that Back brings up, must not go on showing someone who has signed out.
for (const moment of ["storage", "pageshow"]) {
  addEventListener(moment, () => {
    if (me()?.id !== drawnFor) location.reload();
  });
}
